#include "core/output/open_gaze_client.h"

#include <QXmlStreamReader>

namespace gazemap::open_gaze {
namespace {

constexpr qint64 kMaxBacklogBytes = 1 << 20;
constexpr size_t kMaxWaitingUserData = 1000;

Fields point_fields(const QString& prefix, const Record& record) {
  return {{prefix + "X", decimal(record.gaze.x)},
          {prefix + "Y", decimal(record.gaze.y)},
          {prefix + "V", record.valid ? "1" : "0"}};
}

/// What gazemap does not measure is sent as zeros, marked invalid.
Fields unmeasured(const QString& names) {
  Fields fields;
  for (const QString& name : names.split(' ')) fields.emplace_back(name, "0");
  return fields;
}

/// Each switch after ENABLE_SEND_, with the fields that it adds.
std::vector<std::pair<QString, Fields>> groups_of(const Record& record) {
  const GazeEvent fixation = record.fixation.value_or(GazeEvent{.start_s = record.time_s, .end_s = record.time_s});
  // PsychoPy takes the current gaze from FPOG, so it is never an older fixation's.
  Fields fix = point_fields("FPOG", record);
  fix.back().second = record.valid && record.fixation ? "1" : "0";
  fix.insert(fix.end(), {{"FPOGS", decimal(fixation.start_s)},
                         {"FPOGD", decimal(fixation.end_s - fixation.start_s)},
                         {"FPOGID", QString::number(record.fixation_id)}});
  return {{"COUNTER", {{"CNT", QString::number(record.count)}}},
          {"TIME", {{"TIME", decimal(record.time_s)}}},
          {"TIME_TICK",
           {{"TIME_TICK", QString::number(std::chrono::nanoseconds(record.captured.time_since_epoch()).count())}}},
          {"POG_FIX", fix},
          {"POG_LEFT", point_fields("LPOG", record)},
          {"POG_RIGHT", point_fields("RPOG", record)},
          {"POG_BEST", point_fields("BPOG", record)},
          {"PUPIL_LEFT", unmeasured("LPCX LPCY LPD LPS LPV")},
          {"PUPIL_RIGHT", unmeasured("RPCX RPCY RPD RPS RPV")},
          {"EYE_LEFT", unmeasured("LEYEX LEYEY LEYEZ LPUPILD LPUPILV")},
          {"EYE_RIGHT", unmeasured("REYEX REYEY REYEZ RPUPILD RPUPILV")},
          {"CURSOR", unmeasured("CX CY CS")},
          {"DIAL", unmeasured("DIAL DIALV")},
          {"GSR", unmeasured("GSR GSRV")},
          {"HR", unmeasured("HR HRV")},
          {"HR_PULSE", unmeasured("HRP")}};
}

}  // namespace

std::optional<Command> Command::parse(const QByteArray& line) {
  QXmlStreamReader xml(line);
  if (line.contains("<!") || !xml.readNextStartElement() || (xml.name() != u"GET" && xml.name() != u"SET"))
    return std::nullopt;
  Command command{.set = xml.name() == u"SET"};
  for (const auto& attribute : xml.attributes())
    command.values[attribute.name().toString()] = attribute.value().toString();
  command.id = command.values.value("ID");
  return command;
}

void Client::send(const QString& tag, const Fields& fields) {
  QString line = "<" + tag;
  for (const auto& [name, value] : fields)
    line += " " + name + "=\"" + value.toHtmlEscaped().replace('\n', ' ').replace('\r', ' ') + "\"";
  socket_->write((line + " />\r\n").toUtf8());
  // It asks and never listens.
  if (socket_->bytesToWrite() > 4 * kMaxBacklogBytes) socket_->abort();
}

void Client::send(const Record& record) {
  if (!enabled_.contains("DATA") || socket_->bytesToWrite() > kMaxBacklogBytes) return;
  Fields fields;
  for (const auto& [name, group] : groups_of(record)) {
    if (enabled_.contains(name)) fields.insert(fields.end(), group.begin(), group.end());
  }
  if (enabled_.contains("USER_DATA"))
    fields.emplace_back("USER", one_off_users_.empty() ? user_ : one_off_users_.front());
  if (!one_off_users_.empty()) one_off_users_.pop_front();
  send("REC", fields);
}

std::optional<Fields> Client::handle(const Command& command) {
  if (command.id == "USER_DATA") {
    const QString value = command.values.value("VALUE", user_);
    if (command.set && command.values.value("DUR") != "1") {
      user_ = value;
    } else if (command.set && one_off_users_.size() < kMaxWaitingUserData) {
      one_off_users_.push_back(value);
    } else if (command.set) {
      return std::nullopt;
    }
    return Fields{{"VALUE", value}};
  }
  const QString prefix = "ENABLE_SEND_";
  const QString name = command.id.mid(prefix.size());
  const auto groups = groups_of({});
  const bool known =
      name == "DATA" || name == "USER_DATA" || std::ranges::count(groups, name, &std::pair<QString, Fields>::first) > 0;
  if (!command.id.startsWith(prefix) || !known) return std::nullopt;
  if (command.set) enabled_.remove(name);
  if (command.set && command.values.value("STATE") == "1") enabled_.insert(name);
  return Fields{{"STATE", enabled_.contains(name) ? "1" : "0"}};
}

}  // namespace gazemap::open_gaze
