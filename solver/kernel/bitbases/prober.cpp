#include "bitbases/prober.h"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include "board/letters.h"

namespace xq::bitbases {
namespace {

using tables::Bit;
using Bytes = tables::BlockCache::Bytes;

std::uint64_t word_in(const Bytes& bytes, std::size_t at) {
  std::uint64_t word;
  std::memcpy(&word, bytes.data() + at * sizeof word, sizeof word);
  return word;
}

// What the second proves stands under both sets of rules.
constexpr const char* kClaimNames[] = {".holds.", ".wins.", ".holds-chinese.", ".wins-chinese."};

std::size_t claim_number(Goal goal, Rules rules) {
  return std::size_t(goal == Goal::kWin) + 2 * std::size_t(rules == Rules::kChinese);
}

std::size_t claim_in(const std::string& name) {
  const auto is_in_name = [&](const char* claim) { return name.find(claim) != name.npos; };
  return std::size_t(std::find_if(std::begin(kClaimNames), std::end(kClaimNames), is_in_name) -
                     std::begin(kClaimNames));
}

bool is_bitbase(const std::string& name) { return claim_in(name) < std::size(kClaimNames); }

}  // namespace

// A name is like `KRPvKNA.wins.0123456789ab`.
Prober::Prober(const std::vector<std::string>& names, tables::BlockCache::Read read,
               std::size_t cache_bytes, const Prober* earlier)
    : blocks_(std::move(read),
              std::any_of(names.begin(), names.end(), is_bitbase)
                  ? cache_bytes / (kLinesPerBlock * sizeof(Line))
                  : 0,
              earlier && !earlier->files_.empty() ? &earlier->blocks_ : nullptr) {
  for (const std::string& name : names) {
    if (!is_bitbase(name)) continue;
    File& file = files_.emplace_back();
    file.name = name;
    file.id = blocks_.number_of(name);
    file.claim = claim_in(name);
    int side = 0;
    for (const char letter : name.substr(0, name.find('.'))) {
      const std::size_t kind = kPieceLetters.find(letter);
      if (kind > kSoldier)
        side = 1;
      else
        ++file.counts[side][kind], ++file.pieces;
    }
    most_pieces_ = std::max(most_pieces_, file.pieces);
  }
  if (!files_.empty()) recent_ = std::vector<std::atomic<const Candidates*>>(kRecent);
}

Bit Prober::look_up(const Board& board, Side to_move, Goal goal, Rules rules) const {
  const Candidates& found = candidates(board);
  const auto bit_for = [&](Side claimant, Goal its_goal, Rules its_rules) {
    return best_of(found.files[claimant][claim_number(its_goal, its_rules)], board, claimant,
                   to_move);
  };
  const auto wins = [&](Side side) {
    return bit_for(side, Goal::kWin, Rules::kWxf) == Bit::kProved ||
           (rules == Rules::kChinese && bit_for(side, Goal::kWin, rules) == Bit::kProved);
  };
  const bool holds = goal == Goal::kHold;
  const Bit own = bit_for(kAttacker, goal, rules);
  if (own == Bit::kProved || (own == Bit::kRefuted && rules == Rules::kWxf)) return own;
  if ((holds || rules == Rules::kChinese) && wins(kAttacker)) return Bit::kProved;
  const bool is_held = !holds && bit_for(kDefender, Goal::kHold, rules) == Bit::kProved;
  return is_held || wins(kDefender) ? Bit::kRefuted : own;
}

const Prober::Candidates& Prober::candidates(const Board& board) const {
  const std::uint64_t material = board.material_key();
  std::atomic<const Candidates*>& recent = recent_[material % kRecent];
  const Candidates* known = recent.load(std::memory_order_acquire);
  if (known && known->material == material) return *known;

  const std::lock_guard<std::mutex> lock(mutex_);
  const auto [entry, is_new] = by_material_.try_emplace(material);
  if (is_new) {
    entry->second.material = material;
    for (const Side claimant : {kAttacker, kDefender})
      for (const File& file : files_) {
        bool fits = true;
        for (const Side side : {kAttacker, kDefender})
          for (int kind = kGeneral; fits && kind <= kSoldier; ++kind)
            fits = popcount(board.pieces(side, Kind(kind))) <= file.counts[side ^ claimant][kind];
        if (fits) entry->second.files[claimant][file.claim].push_back(&file);
      }
    const auto is_smaller = [](const File* a, const File* b) {
      return std::tie(a->pieces, a->name) < std::tie(b->pieces, b->name);
    };
    for (auto& by_goal : entry->second.files)
      for (std::vector<const File*>& files : by_goal)
        std::sort(files.begin(), files.end(), is_smaller);
  }
  recent.store(&entry->second, std::memory_order_release);
  return entry->second;
}

Bit Prober::best_of(const std::vector<const File*>& files, const Board& board, Side claimant,
                    Side to_move) const {
  if (files.empty()) return Bit::kAbsent;
  Query query;
  query.to_move = Side(to_move ^ claimant);
  for (const Side side : {kAttacker, kDefender}) {
    for (int kind = kGeneral; kind <= kSoldier; ++kind)
      for (const Square s : board.pieces(Side(side ^ claimant), Kind(kind))) {
        const Square turned = claimant == kAttacker ? s : kSquares - 1 - s;
        query.armies[0][side][kind] |= bit(turned);
        query.armies[1][side][kind] |= bit(mirrored(turned));
        ++query.counts[side][kind];
      }
  }
  // Most positions are in no file's zones, and need no keys.
  bool has_keys = false;
  Bit best = Bit::kAbsent;
  for (const File* file : files) {
    const Layout* layout = layout_of(*file);
    for (int mirror = 0; layout && mirror <= 1 - layout->folded; ++mirror) {
      if (!may_hold(*layout, query, mirror)) continue;
      if (!std::exchange(has_keys, true))
        for (const int image : {0, 1})
          for (const Side side : {kAttacker, kDefender})
            query.keys[image][side] = key_of(query.armies[image][side], side, false);
      const std::optional<bool> is_set = bit_in(*file, query, mirror);
      if (!is_set) continue;
      if (*is_set) return Bit::kProved;
      if (layout->unrestricted) return Bit::kRefuted;
      best = Bit::kNotProved;
    }
  }
  return best;
}

bool Prober::may_hold(const Layout& layout, const Query& query, bool mirror) {
  Bitboard astray;
  bool lacks_a_piece = false;
  for (const Side side : {kAttacker, kDefender})
    for (int kind = kGeneral; kind <= kSoldier; ++kind) {
      astray |= query.armies[mirror][side][kind] & ~layout.zones[side][kind];
      lacks_a_piece |= query.counts[side][kind] < layout.fewest[side][kind];
    }
  return !astray && !lacks_a_piece;
}

const Layout* Prober::layout_of(const File& file) const {
  if (!file.is_read.load(std::memory_order_acquire)) {
    std::vector<std::uint64_t> words;
    const bool was_read = blocks_.with(file.id, file.name, kAttacker, 0, [&](const Bytes& bytes) {
      for (std::size_t at = 0; at < bytes.size() / 8; ++at) words.push_back(word_in(bytes, at));
    });
    if (!was_read) return nullptr;
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!file.is_read) file.layout = Layout::of(words);
    file.is_read.store(true, std::memory_order_release);
  }
  return file.layout ? &*file.layout : nullptr;
}

std::optional<std::size_t> Prober::number_of(const File& file, Side side, ArmyKey key) const {
  const std::vector<ArmyKey>& last_keys = file.layout->last_keys[side];
  const auto last = std::lower_bound(last_keys.begin(), last_keys.end(), key);
  if (last == last_keys.end()) return std::nullopt;
  const std::size_t first = std::size_t(last - last_keys.begin()) * kKeysPerBlock;
  std::optional<std::size_t> number;
  const auto search = [&](const Bytes& bytes) {
    std::size_t at = 0, size = bytes.size() / 8;
    for (; size > 1; size -= size / 2)
      if (word_in(bytes, at + size / 2 - 1) < key) at += size / 2;
    if (size && word_in(bytes, at) == key) number = first + at;
  };
  blocks_.with(file.id, file.name, kAttacker, file.layout->key_block(side, first), search);
  return number;
}

std::optional<bool> Prober::bit_in(const File& file, const Query& query, bool mirror) const {
  const Layout& layout = *file.layout;
  Place places[2];
  for (const Side side : {kAttacker, kDefender}) {
    const bool is_image = layout.folded && query.keys[1][side] < query.keys[0][side];
    const auto number = number_of(file, side, query.keys[mirror || is_image][side]);
    if (!number) return std::nullopt;
    places[side] = {*number, is_image};
  }
  const Cell cell = layout.cell(places[query.to_move], places[other(query.to_move)]);
  std::optional<bool> is_set;
  blocks_.with(file.id, file.name, kAttacker, layout.bit_block(query.to_move, cell.strip, cell.row),
               [&](const Bytes& bytes) {
                 const std::size_t at = cell.row % kLinesPerBlock * kLanes + cell.lane;
                 if (at / 8 < bytes.size()) is_set = bytes[at / 8] >> at % 8 & 1;
               });
  return is_set;
}

}  // namespace xq::bitbases
