// The loss of a batch of samples, and its gradient.
#pragma once

#include "model.h"

namespace xq::training {

struct Losses {
  double mean = 0, hopeful = 0, moves[2] = {};
  long samples = 0, ranked[2] = {};
};

class Batch {
 public:
  static constexpr int kSize = 4096;

  bool is_full() const { return size_ == kSize; }

  void add(const Sample& sample) {
    if (sample.to_move == kAttacker)
      add<kAttacker>(sample);
    else
      add<kDefender>(sample);
  }

  // Adds to `gradient` and `losses`, and empties the batch.
  void learn(const Model& model, Model& gradient, Losses& losses) {
    for (int slice = 0; slice < kSlices; ++slice) {
      for (int i = 0; i < size_; ++i) {
        Units sum{};
        for (const int feature : features_of(i)) sum += model.first[slice][feature];
        sums_[slice][i] = sum;
      }
    }
    for (const Side side : {kAttacker, kDefender})
      for (int i = 0; i < size_; ++i)
        if (items_[i].sample.to_move == side) learn_heads(i, model, gradient, losses);
    for (int slice = 0; slice < kSlices; ++slice) {
      for (int i = 0; i < size_; ++i) {
        const Units slope = sums_[slice][i];
        for (const int feature : features_of(i)) gradient.first[slice][feature] += slope;
      }
    }
    size_ = 0;
    features_.clear();
    moves_.clear();
  }

 private:
  // The hopeful guess is punished exponentially, at this rate, for being too high.
  static constexpr float kHope = 0.55f, kWorstExcess = 8;
  // The mean's loss is square up to this error, and linear beyond.
  static constexpr float kHuber = 5;
  // An error counts for less where both the guess and the label are above this.
  static constexpr float kLarge = 20, kLargeWeight = 0.12f;
  // What the other losses count for, beside that of the hopeful guess.
  static constexpr float kMeanWeight = 0.2f, kMovesWeight = 1.5f;
  // A move's odds are trained to go with this power of the size of its proof.
  static constexpr float kOddsPower[2] = {-1, 0.5f};
  static constexpr int kPairs = kSlices / 2;

  struct Item {
    Sample sample;
    int first_feature, features, first_move, moves;
  };
  struct Range {
    const std::uint16_t *from, *to;
    const std::uint16_t* begin() const { return from; }
    const std::uint16_t* end() const { return to; }
  };
  struct Hidden {
    Units slices[kPairs];
    float& operator[](int i) { return slices[0][i]; }
  };

  Range features_of(int i) const {
    const std::uint16_t* from = features_.data() + items_[i].first_feature;
    return {from, from + items_[i].features};
  }

  template <Side Us>
  void add(const Sample& sample) {
    Board b = sample.board();
    Survey survey;
    if (take_survey<Us>(b, survey) != Sighting::kNothing) return;
    const View view(b);
    Features features;
    add_tactics<Us>(b, view, survey, Goal(sample.goal), features);
    for (const Square square : b.occupied()) add_piece(view, b.at(square), square, features);
    Move moves[kMaxMoves];
    const int size = sample.moves > 1 ? legal_moves<Us>(b, survey.of[Us].siege, moves) : 0;
    const int first_move = int(moves_.size());
    items_[size_++] = {sample, int(features_.size()), features.size(), first_move, size};
    features_.insert(features_.end(), features.begin(), features.end());
    moves_.resize(moves_.size() + std::size_t(size));
    if (size) describe_moves<Us>(b, survey, moves, size, &moves_[std::size_t(first_move)]);
  }

  // Leaves in `sums_` the slope of the loss for each of the item's sums.
  void learn_heads(int i, const Model& model, Model& gradient, Losses& losses) {
    const Item& item = items_[i];
    const Model::Head& head = model.by_side[item.sample.to_move];
    Model::Head& to_head = gradient.by_side[item.sample.to_move];
    Hidden hidden, to_hidden;
    for (int s = 0; s < kPairs; ++s)
      hidden.slices[s] = sums_[s][i].clipped() * sums_[kPairs + s][i].clipped();
    Units units = head.for_costs.bias, wanted = head.for_moves.bias;
    for (int h = 0; h < Network::kHidden; ++h) {
      units += head.for_costs.weights[h] * hidden[h];
      wanted += head.for_moves.weights[h] * hidden[h];
    }

    const Units to_units = learn_costs(item.sample.size, units.positive(), head, to_head, losses);
    const Units to_wanted =
        item.moves ? learn_moves(item, wanted, model, gradient, losses) : Units{};
    to_head.for_costs.bias += to_units;
    to_head.for_moves.bias += to_wanted;
    for (int h = 0; h < Network::kHidden; ++h) {
      to_hidden[h] = 0;
      if (hidden[h] == 0) continue;
      to_head.for_costs.weights[h] += to_units * hidden[h];
      to_head.for_moves.weights[h] += to_wanted * hidden[h];
      to_hidden[h] =
          (head.for_costs.weights[h] * to_units + head.for_moves.weights[h] * to_wanted).total();
    }
    for (int s = 0; s < kPairs; ++s) {
      const Units one = sums_[s][i], fellow = sums_[kPairs + s][i];
      sums_[s][i] = (to_hidden.slices[s] * fellow.clipped()).where_unclipped(one);
      sums_[kPairs + s][i] = (to_hidden.slices[s] * one.clipped()).where_unclipped(fellow);
    }
  }

  static Units learn_costs(float label, const Units& units, const Model::Head& head,
                           Model::Head& to_head, Losses& losses) {
    const float mean = Network::kUsualCost + (units * head.mean).total();
    const float hopeful = Network::kUsualCost + (units * head.hopeful).total();
    const float weight = std::min(mean, label) > kLarge ? kLargeWeight : 1;
    const float error = mean - label, bounded = std::clamp(error, -kHuber, kHuber);
    const float excess = std::min(hopeful - label, kWorstExcess);
    const float steepness = std::expm1(kHope * excess) / kHope;
    losses.mean += std::abs(error);
    losses.hopeful += (steepness - excess) / kHope;
    ++losses.samples;
    const float to_mean = kMeanWeight * weight * bounded, to_hopeful = weight * steepness / 2;
    to_head.mean += units * to_mean;
    to_head.hopeful += units * to_hopeful;
    return (head.mean * to_mean + head.hopeful * to_hopeful).where_positive(units);
  }

  // Cross-entropy. Returns the slope for `wanted`.
  Units learn_moves(const Item& item, const Units& wanted, const Model& model, Model& gradient,
                    Losses& losses) const {
    const Sample& sample = item.sample;
    const MoveFeatures* const moves = &moves_[std::size_t(item.first_move)];
    Units rows[Sample::kMostMoves];
    float odds[Sample::kMostMoves], truth[Sample::kMostMoves];
    for (int m = 0; m < item.moves; ++m) {
      Units sum{};
      for (const int feature : moves[m]) sum += model.moves[feature];
      rows[m] = sum.positive();
      odds[m] = (rows[m] * wanted).total();
      truth[m] = sample.size_after(m) * kOddsPower[sample.to_move];
    }
    make_chances(odds, item.moves);
    make_chances(truth, item.moves);
    float loss = 0;
    Units to_wanted{};
    const float weight = kMovesWeight * (sample.size > kLarge ? kLargeWeight : 1);
    for (int m = 0; m < item.moves; ++m) {
      constexpr float kNegligible = 1e-3f;
      if (truth[m] > kNegligible) loss += truth[m] * std::log2(truth[m] / (odds[m] + 1e-9f));
      if (std::abs(odds[m] - truth[m]) < kNegligible) continue;
      const float slope = weight * (odds[m] - truth[m]);
      to_wanted += rows[m] * slope;
      const Units to_row = (wanted * slope).where_positive(rows[m]);
      for (const int feature : moves[m]) gradient.moves[feature] += to_row;
    }
    losses.moves[sample.to_move] += loss;
    ++losses.ranked[sample.to_move];
    return to_wanted;
  }

  // From logarithms of odds to chances that add up to 1.
  static void make_chances(float* values, int size) {
    const float most = *std::max_element(values, values + size);
    float total = 0;
    for (int m = 0; m < size; ++m) total += values[m] = std::exp2(values[m] - most);
    for (int m = 0; m < size; ++m) values[m] /= total;
  }

  int size_ = 0;
  Item items_[kSize];
  std::vector<std::uint16_t> features_;
  std::vector<MoveFeatures> moves_;
  Units sums_[kSlices][kSize + 1];
};

}  // namespace xq::training
