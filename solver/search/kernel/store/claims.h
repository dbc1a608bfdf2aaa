// Which positions the threads are searching now, so that they can divide the attacker's moves and
// agree on a defence (after Weill's ABDADA). A claim changes the order of moves and nothing else,
// so one that is lost or mistaken costs only time.
#pragma once

#include <atomic>

#include "board/types.h"

namespace xq {

class Claims {
 public:
  bool held(Key key) const {
    return slots_[key.main % kSlots].load(std::memory_order_relaxed) == key.lock;
  }

  // Claims a position for the length of a scope, if there are `claims` and its slot is free.
  class Scope {
   public:
    Scope(Claims* claims, Key key) {
      if (!claims) return;
      Slot& slot = claims->slots_[key.main % kSlots];
      if (slot.load(std::memory_order_relaxed)) return;
      slot.store(key.lock, std::memory_order_relaxed);
      slot_ = &slot;
    }
    ~Scope() {
      if (slot_) slot_->store(0, std::memory_order_relaxed);
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    std::atomic<std::uint64_t>* slot_ = nullptr;
  };

 private:
  using Slot = std::atomic<std::uint64_t>;
  static constexpr std::size_t kSlots = 4096;

  Slot slots_[kSlots] = {};
};

}  // namespace xq
