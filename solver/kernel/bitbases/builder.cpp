#include "bitbases/builder.h"

#include <stdexcept>

namespace xq::bitbases {
namespace {

constexpr std::size_t kBlockBytes = kLinesPerBlock * sizeof(Line);

std::size_t most_strips(const Armies& armies) {
  std::size_t most = 0;
  for (const Band& band : armies.bands()) most = std::max(most, band.strips.size());
  return most;
}

}  // namespace

Builder::Builder(const Scope& scope, const ThreadPool& pool, int most_vector_bytes)
    : scope_(scope),
      pool_(pool),
      vector_bytes_(vector_bytes(most_vector_bytes)),
      armies_{Armies(scope, kAttacker), Armies(scope, kDefender)} {
  layout_.folded = armies_[kAttacker].is_symmetric() && armies_[kDefender].is_symmetric();
  layout_.unrestricted = !armies_[kAttacker].lacks_moves() && !armies_[kDefender].lacks_losses();
  layout_.positions = 1 << layout_.folded;
  for (const Side side : {kAttacker, kDefender}) {
    layout_.positions *= armies_[side].list(layout_.folded, pool);
    armies_[side].link(pool);
    const std::vector<ArmyKey>& keys = armies_[side].keys();
    layout_.armies[side] = keys.size();
    layout_.zones[side] = zones_of(scope, side);
    for (const Man& man : scope.men[side]) layout_.fewest[side][man.kind] += !man.may_be_taken;
    for (std::size_t first = 0; first < keys.size(); first += kKeysPerBlock)
      layout_.last_keys[side].push_back(keys[std::min(first + kKeysPerBlock, keys.size()) - 1]);
  }
}

void Builder::build(const Storage& storage) {
  const std::vector<std::uint64_t> words = layout_.words();
  storage.write(0, words.data(), words.size() * sizeof(words[0]));
  for (const Side side : {kAttacker, kDefender})
    storage.write(layout_.key_block(side, 0), armies_[side].keys().data(),
                  layout_.armies[side] * sizeof(ArmyKey));
  std::size_t tiles = 0;
  each_part([&](const Part& part) {
    const auto block = [&](Side side, std::size_t strip, std::size_t row) {
      return layout_.bit_block(side, part.band(other(side)).first / kLanes + strip,
                               (part.band(side).first << layout_.folded) + row);
    };
    if (storage.read(block(kAttacker, 0, 0), part.workspace.by_thread[0]->batch.data(),
                     kBlockBytes)) {
      load(part, [&](Side side, std::size_t strip, std::size_t row, Line* lines, std::size_t size) {
        if (!storage.read(block(side, strip, row), lines, size * kBlockBytes))
          throw std::invalid_argument("a part is stored only in part");
      });
    } else {
      solve(part, vector_bytes_,
            [&](Side side, std::size_t strip, std::size_t row, Line* lines, std::size_t size) {
              storage.write(block(side, strip, row), lines, size * kBlockBytes);
            });
    }
    tiles += part.strips(kAttacker) * part.strips(kDefender) << layout_.folded;
    storage.commit(double(tiles * kLanes) / double(layout_.blocks_per_side() * kLinesPerBlock));
  });
}

void Builder::each_part(const std::function<void(Part&)>& visit) {
  const std::size_t strips[] = {most_strips(armies_[0]), most_strips(armies_[1])};
  const std::size_t conditions =
      std::max(armies_[0].paths().nodes().size(), armies_[1].paths().nodes().size());
  Workspace workspace(strips[0] * strips[1] << layout_.folded,
                      std::max(strips[0], strips[1]) * kLanes << layout_.folded,
                      Paths::kFirst + conditions, pool_.threads());
  const std::size_t bands[] = {armies_[0].bands().size(), armies_[1].bands().size()};
  // By side to move, by the other side's band, and by its own.
  std::vector<Sheets> sheets[] = {std::vector<Sheets>(bands[0] * bands[1]),
                                  std::vector<Sheets>(bands[0] * bands[1])};
  for (std::size_t first = 0; first < bands[0]; ++first)
    for (std::size_t second = 0; second < bands[1]; ++second) {
      Part part{scope_,
                layout_,
                {&armies_[0], &armies_[1]},
                {first, second},
                {&sheets[0][second * bands[0]], &sheets[1][first * bands[1]]},
                workspace,
                pool_,
                {nullptr, nullptr}};
      for (const Side side : {kAttacker, kDefender}) {
        const std::size_t lines = part.lines(side);
        part.sheets[side][part.band_number[side]] = {std::make_unique<Lines>(lines),
                                                     std::make_unique<Lines>(lines)};
      }
      visit(part);
      for (const Side side : {kAttacker, kDefender})
        for (std::size_t now = part.band_number[side], at = 0; at <= now; ++at) {
          if (armies_[side].bands()[at].last_loss == now) part.sheets[side][at].own.reset();
          if (armies_[side].bands()[at].last_exit == now) part.sheets[side][at].next.reset();
        }
    }
}

}  // namespace xq::bitbases
