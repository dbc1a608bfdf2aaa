// The entry for libFuzzer: no bytes may crash the checker. See scripts/fuzz.
#include "check.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace checker;
  const auto table = [](std::size_t node, const Board&, Move, std::string_view) { return node; };
  // A long check would only slow the fuzzer down.
  const auto report = [reports = 0](std::size_t) mutable {
    if (++reports > 5) throw Unchecked{"too-long"};
  };
  try {
    check({reinterpret_cast<const char*>(data), size}, {table, report});
  } catch (const Rejected&) {
  } catch (const Unchecked&) {
  }
  return 0;
}
