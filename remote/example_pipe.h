#pragma once

#include <algorithm>
#include <cstdio>

#include "core/base/error.h"
#include "core/nets/example.h"

namespace gazemap {

// Examples between two programs on one machine: each list of floats after its length, the truth first.

/// False once nobody reads.
inline bool write_example(const Example& example, std::FILE* pipe) {
  const auto put = [&](const std::vector<float>& values) {
    const auto count = static_cast<std::uint32_t>(values.size());
    return std::fwrite(&count, sizeof count, 1, pipe) == 1 &&
           std::fwrite(values.data(), sizeof(float), count, pipe) == count;
  };
  return put(example.truth) && std::ranges::all_of(example.inputs, put);
}

/// Fills an example whose lists have the lengths to expect.
inline void read_example(std::FILE* pipe, Example& example) {
  const auto get = [&](std::vector<float>& values) {
    std::uint32_t count = 0;
    const bool counted = std::fread(&count, sizeof count, 1, pipe) == 1;
    if (counted && count != values.size()) throw Error("the examples are for another recipe");
    if (!counted || std::fread(values.data(), sizeof(float), count, pipe) != count)
      throw Error("the examples ended early");
  };
  get(example.truth);
  std::ranges::for_each(example.inputs, get);
}

}  // namespace gazemap
