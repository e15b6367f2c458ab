#pragma once

#include <string>
#include <vector>

#include "accel/filter.hpp"
#include "mesh/items.hpp"

namespace rankine {

/// A view of a Group. A loop can run over it, and a kernel can capture it to test membership.
template <class Item>
struct GroupView {
  ArrayView<const Item> members;

  RANKINE_FUNCTION Index size() const { return members.size(); }
  RANKINE_FUNCTION Item operator[](Index i) const { return members[i]; }

  RANKINE_FUNCTION bool contains(Item item) const {
    Index low = 0;
    for (Index high = size(); low < high;) {
      const Index middle = low + (high - low) / 2;
      if (members[middle].index < item.index) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < size() && members[low] == item;
  }
};

/// A member of a group, and its place there. Arrays that only the members need go by that place.
template <class Item>
struct Member {
  Index place;
  Item item;
};

/// A loop over this gets each Member of a group.
template <class Item>
struct Members {
  GroupView<Item> group;

  RANKINE_FUNCTION Index size() const { return group.size(); }
  RANKINE_FUNCTION Member<Item> operator[](Index i) const { return {i, group[i]}; }
};

/// A named set of items of one kind, in ascending order, in a queue's memory.
template <class Item>
class Group {
 public:
  /// The members must be distinct and in ascending order.
  template <class Allocator = std::allocator<Item>>
  Group(const Queue& queue, const std::string& name, ItemRange<Item> all,
        const std::vector<Item, Allocator>& members)
      : all_(all), members_(queue, name, members), size_(members_.size()) {}

  /// The items for which `predicate`, which runs on the queue, is true.
  template <std::predicate<Item> Predicate>
  Group(const Queue& queue, const std::string& name, ItemRange<Item> all,
        const Predicate& predicate)
      : all_(all), members_(queue, name, 0) {
    select(predicate);
    members_.resize({size_});
  }

  /// Replaces the members by the items for which `predicate` is true. From then on the group keeps
  /// room for all items, so only the first call allocates.
  template <std::predicate<Item> Predicate>
  void select(const Predicate& predicate) {
    if (members_.size() < all_.size()) members_ = {members_.queue(), name(), all_.size()};
    size_ = filter(name() + "::select", all_, predicate, members_);
  }

  const std::string& name() const { return members_.label(); }
  Index size() const { return size_; }
  GroupView<Item> items() const { return {{members_.data(), static_cast<std::size_t>(size_)}}; }
  Members<Item> members() const { return {items()}; }
  std::vector<Item> to_host() const { return members_.to_host(size_); }

  friend Group operator|(const Group& a, const Group& b) { return combine(a, '|', b); }
  friend Group operator&(const Group& a, const Group& b) { return combine(a, '&', b); }
  friend Group operator-(const Group& a, const Group& b) { return combine(a, '-', b); }

  struct Combination {
    GroupView<Item> a, b;
    char operation;

    RANKINE_FUNCTION bool operator()(Item item) const {
      if (operation == '|') return a.contains(item) || b.contains(item);
      return a.contains(item) && b.contains(item) == (operation == '&');
    }
  };

 private:
  static Group combine(const Group& a, char operation, const Group& b) {
    return {a.members_.queue(), "(" + a.name() + operation + b.name() + ")",
            ItemRange<Item>{greater(a.all_.size(), b.all_.size())},
            Combination{a.items(), b.items(), operation}};
  }

  ItemRange<Item> all_;
  NumArray<Item> members_;
  Index size_ = 0;
};

}  // namespace rankine
