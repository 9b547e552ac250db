#pragma once

namespace gazemap::app {

/// From now on, Ctrl-C and SIGTERM only set a flag, so that the command can end tidily. A second one kills.
void catch_interrupts();
bool interrupted();

}  // namespace gazemap::app
