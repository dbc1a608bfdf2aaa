// Reading the compact form that docs/certificates.md describes. Only its shape is checked here.
#pragma once

#include <optional>

#include "verdict.h"

namespace checker {

constexpr std::string_view kSignature = "\x89XQP\x03";
constexpr std::size_t kLengthBytes = 8;

enum class Claim { kMate, kRuleWin, kHolds, kNoMate };
enum Rules { kWxf = 1, kChinese = 2 };

struct Reply {
  Move move;
  std::uint32_t node;  // one that is no node is kMostNodes
};
using Replies = std::vector<Reply>;

struct Strategy {
  struct Node {
    Move move;
    bool is_table;
    std::uint32_t first, count;  // of `replies`, or for a table node of the bytes of its name
  };
  struct Range {
    const Reply *first, *last;
    const Reply* begin() const { return first; }
    const Reply* end() const { return last; }
  };

  std::vector<Node> nodes;
  Replies replies;

  Range replies_of(std::size_t index) const {
    const Node& node = nodes[index];
    if (node.is_table) return {nullptr, nullptr};
    return {replies.data() + node.first, replies.data() + node.first + node.count};
  }
};

struct Kill {
  std::size_t node;
  Strategy mate;
};

struct Certificate {
  std::string_view bytes;
  Board board;
  bool red_moves, for_red, checks_only;
  Claim claim;
  int rules;  // 0 if it names none
  std::optional<std::size_t> length;
  std::optional<Replies> first, keys;
  Strategy strategy;
  std::vector<Kill> kills;
  std::optional<std::string_view> refutation;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : all_(bytes), rest_(bytes) {}

  Certificate certificate() {
    Certificate c;
    c.bytes = all_;
    const std::string_view letters = take(kPoints);
    expect(letters.find_first_not_of(kLetters) == letters.npos);
    std::copy(letters.begin(), letters.end(), c.board.begin());
    c.red_moves = choice(2) == 0;
    c.for_red = choice(2) == 0;
    c.claim = Claim(choice(4));
    c.checks_only = choice(2);
    c.rules = choice(4);
    if (choice(2)) c.length = number();
    if (choice(2)) c.first = replies();
    if (choice(2)) c.keys = replies();
    const bool has_refutation = choice(2);
    c.strategy = strategy(true);
    for (std::size_t left = number(); left > 0; --left) {
      const std::size_t node = number();
      expect(c.kills.empty() || c.kills.back().node < node);
      c.kills.push_back({node, strategy(false)});
    }
    expect(has_refutation || rest_.empty());
    if (has_refutation) c.refutation = rest_;
    return c;
  }

  Move move() {
    const std::string_view bytes = take(2);
    const int word = std::uint8_t(bytes[0]) + 256 * std::uint8_t(bytes[1]);
    expect(word / 128 < kPoints && word % 128 < kPoints);
    return move_of(word / 128, word % 128);
  }

  bool is_at_end() const { return rest_.empty(); }

 private:
  static void expect(bool condition) { require(condition, "malformed-certificate"); }

  std::string_view take(std::size_t count) {
    expect(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  int choice(int count) {
    const int byte = std::uint8_t(take(1)[0]);
    expect(byte < count);
    return byte;
  }

  // Seven bits a byte, the lowest first, in at most five bytes.
  std::size_t number() {
    std::size_t value = 0;
    for (int shift = 0;; shift += 7) {
      expect(shift < 35);
      const std::size_t byte = std::uint8_t(take(1)[0]);
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  // Each node is given by its distance from `own`: twice that, and one less if it lies before.
  void add_replies(Replies& list, std::size_t count, std::size_t own) {
    for (std::size_t i = 0; i < count; ++i) {
      const Move reply = move();
      expect(i == 0 || list.back().move < reply);
      const std::size_t code = number();
      const std::size_t node = code % 2 ? own - (code + 1) / 2 : own + code / 2;
      list.push_back({reply, std::uint32_t(std::min(node, kMostNodes))});
    }
  }

  Replies replies() {
    Replies list;
    add_replies(list, number(), 0);
    return list;
  }

  Strategy strategy(bool may_have_tables) {
    Strategy read;
    const std::size_t count = number();
    if (count > kMostNodes - nodes_) throw Unchecked{"too-large"};
    nodes_ += count;
    read.nodes.reserve(std::min(count, rest_.size()));
    for (std::size_t index = 0; index < count; ++index) {
      const Move played = move();
      const std::size_t code = number();
      const bool is_table = code % 2;
      const std::size_t first = is_table ? all_.size() - rest_.size() : read.replies.size();
      expect(!is_table || may_have_tables);
      if (is_table)
        take(code / 2);
      else
        add_replies(read.replies, code / 2, index);
      read.nodes.push_back({played, is_table, std::uint32_t(first), std::uint32_t(code / 2)});
    }
    return read;
  }

  const std::string_view all_;
  std::string_view rest_;
  std::size_t nodes_ = 0;
};

}  // namespace checker
