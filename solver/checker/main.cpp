// The checker as a program of its own, for files of compact certificates:
//
//     c++ -std=c++17 -O2 solver/checker/main.cpp -o xq-checker && ./xq-checker < proof.xqp
//
// It exits as `xq verify` does. It reads no endgame tables, so a proof that needs one gives 2.
#include <iostream>
#include <string>

#include "check.h"

namespace checker {
namespace {

enum ExitCode { kAccepted, kRejected, kUnchecked };

// Memory is taken only for the bytes that really come.
std::string read_bytes(std::size_t count) {
  std::string bytes;
  char block[1 << 16];
  while (bytes.size() < count && std::cin) {
    std::cin.read(block, std::streamsize(std::min(sizeof block, count - bytes.size())));
    bytes.append(block, std::size_t(std::cin.gcount()));
  }
  if (bytes.size() < count) throw Unchecked{"not-a-certificate"};
  return bytes;
}

std::string read_certificate() {
  if (read_bytes(kSignature.size()) != kSignature) throw Unchecked{"not-a-certificate"};
  const std::string length = read_bytes(kLengthBytes);
  std::uint64_t count = 0;
  for (auto byte = length.rbegin(); byte != length.rend(); ++byte)
    count = count << 8 | std::uint8_t(*byte);
  if (count > kMostBytes) throw Unchecked{"too-large"};
  return read_bytes(count);
}

// What was accepted matters as much as that it was.
void print_claim(const Certificate& c) {
  const char* const claims[] = {"mate", "rule-win", "holds", "no-mate"};
  std::cout << claims[int(c.claim)] << " for " << (c.for_red ? "red" : "black");
  if (c.length) std::cout << " within " << *c.length;
  if (c.checks_only) std::cout << " by checks";
  if (c.rules) std::cout << " under" << (c.rules & kWxf ? " wxf" : "");
  if (c.rules & kChinese) std::cout << " chinese";
  if (c.claim == Claim::kMate && c.refutation) std::cout << ", the shortest";
  if (c.keys) std::cout << (c.claim == Claim::kMate ? ", with the keys" : ", but by");
  for (const Reply& key : c.keys.value_or(Replies()))
    std::cout << ' ' << char('a' + key.move.from % kCols) << 9 - key.move.from / kCols
              << char('a' + key.move.to % kCols) << 9 - key.move.to / kCols;
  std::cout << ", in ";
  for (int point = 0; point < kPoints; ++point)
    std::cout << (point && point % kCols == 0 ? "/" : "") << c.board[point];
  std::cout << (c.red_moves ? " w" : " b");
}

ExitCode report(const std::string& bytes) {
  std::size_t table_nodes = 0;
  const auto note_table = [&](std::size_t, const Board&, Move, std::string_view) {
    ++table_nodes;
    return std::size_t(0);
  };
  try {
    const Accepted accepted = check(bytes, {note_table, [](std::size_t) {}});
    if (table_nodes) throw Unchecked{"table-missing"};
    std::cout << "accepted: ";
    print_claim(Reader(bytes).certificate());
    std::cout << " (" << accepted.nodes << " nodes)\n";
    return kAccepted;
  } catch (const Rejected& fault) {
    std::cout << "rejected: " << fault.code << " at node " << fault.node << '\n';
    return kRejected;
  } catch (const Unchecked& limit) {
    std::cout << "not checked: " << limit.code << '\n';
    return kUnchecked;
  }
}

}  // namespace
}  // namespace checker

int main() {
  using namespace checker;
  ExitCode worst = kAccepted;
  try {
    do worst = std::max(worst, report(read_certificate()));
    while (std::cin.peek() != EOF);
  } catch (const Unchecked& limit) {
    std::cout << "not checked: " << limit.code << '\n';
    return kUnchecked;
  }
  return worst;
}
