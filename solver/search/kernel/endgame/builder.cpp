#include "endgame/builder.h"

#include "endgame/exits.h"
#include "endgame/mates.h"
#include "endgame/traps.h"

namespace xq::endgame {
namespace {

template <class Cell>
class Builder {
 public:
  Builder(const Atlas& atlas, const Crew& crew)
      : atlas_(atlas),
        sweeper_(atlas, crew),
        ledgers_{Ledger<Cell>(atlas.layout().rows()), Ledger<Cell>(atlas.layout().rows())} {}

  void build(const Directory& sources, const ReadSide& read, const WritePart& write, int longest) {
    Exits<Cell>(sweeper_, Sources<Cell>(sources, read), ledgers_).run();
    for (Side winner : {kAttacker, kDefender})
      Mates<Cell>(sweeper_, ledgers_, winner, std::min(longest, Code::kLongest)).run();
    {
      Traps traps(sweeper_);
      for (Side hunter : {kAttacker, kDefender}) find_wins_by_rule(traps, hunter);
      find_holds(traps);
    }
    const Pages<Cell>&red = ledgers_[kAttacker].cells, &black = ledgers_[kDefender].cells;
    write(red.data(), black.data(), red.bytes());
  }

 private:
  using Code = Codes<Cell>;

  void find_wins_by_rule(Traps& traps, Side hunter) {
    Ledger<Cell>&hunters = ledgers_[hunter], &prey = ledgers_[other(hunter)];
    Frontier exits(atlas_);
    sweeper_.each_row([&](const Row& row) {
      const std::size_t number = row.number();
      if (hunters.unwon[number].any())
        exits.add(row, where_equal(hunters.row(number), Code::kWonByRule));
      if (prey.defence[number].unlost.any())
        prey.defence[number].barred =
            where(prey.row(number), [](Cell cell) { return cell > Code::kLostByRule; });
    });
    traps.play({Traps::kWinByRule, hunter, hunters.unwon.data(), prey.defence.data(),
                hunters.checked.data(), prey.checked.data(),
                changing(hunters, [](Cell) { return Code::kWonByRule; }),
                changing(prey, [](Cell) { return Code::kLostByRule; })},
               exits);
  }

  // What is left counts as drawn. Then each side's draw is given up wherever it cannot hold.
  void find_holds(Traps& traps) {
    Frontier exits[2] = {Frontier(atlas_), Frontier(atlas_)};
    sweeper_.each_row([&](const Row& row) {
      for (Side side : {kAttacker, kDefender}) presume_draws(row, side, exits[side]);
    });
    const auto may_win = [](Cell cell) {
      return cell == Code::kDrawn ? Code::kDrawAtLeast : Code::kOpen;
    };
    const auto may_lose = [](Cell cell) {
      return cell == Code::kDrawn ? Code::kDrawAtMost : Code::kOpen;
    };
    for (Side hunter : {kAttacker, kDefender}) {
      Ledger<Cell>&hunters = ledgers_[hunter], &prey = ledgers_[other(hunter)];
      traps.play(
          {Traps::kKeepFromHolding, hunter, hunters.unwon.data(), prey.defence.data(),
           hunters.checked.data(), nullptr, changing(hunters, may_win), changing(prey, may_lose)},
          exits[hunter]);
    }
  }

  void presume_draws(const Row& row, Side side, Frontier& exits) {
    Ledger<Cell>& ledger = ledgers_[side];
    const std::size_t number = row.number();
    Defence& defence = ledger.defence[number];
    const Points unsettled = ledger.unwon[number] & defence.unlost;
    defence.unlost = unsettled;
    if (!unsettled.any()) return;
    Cell* const cells = ledger.row(number);
    const Points either_way = where_equal(cells, Code::kDrawAtLeast);
    exits.add(row, either_way | where_equal(cells, Code::kOpen));
    defence.barred = either_way | where_equal(cells, Code::kDrawn);
    fill(cells, unsettled, Code::kDrawn);
    // The checks are not needed alone any more, so the marks take their place.
    ledger.checked[number] |= Scene(atlas_, row).harried(side);
  }

  template <class Change>
  static Traps::Record changing(Ledger<Cell>& ledger, Change change) {
    return [&ledger, change](std::size_t row, Points points) {
      Cell* const cells = ledger.row(row);
      points.each([&](Point point) { cells[point] = change(cells[point]); });
    };
  }

  const Atlas& atlas_;
  Sweeper sweeper_;
  Ledger<Cell> ledgers_[2];
};

}  // namespace

void build_part(const Part& part, const Directory& sources, const ReadSide& read,
                const WritePart& write, const Crew& crew, int narrow_up_to) {
  const Layout layout(part);
  if (layout.rows_per_sheet() > INT32_MAX) throw std::bad_alloc();
  const Atlas atlas(layout);
  try {
    Builder<Narrow>(atlas, crew).build(sources, read, write, narrow_up_to);
  } catch (const TooLong&) {
    Builder<Wide>(atlas, crew).build(sources, read, write, Codes<Wide>::kLongest);
  }
}

}  // namespace xq::endgame
