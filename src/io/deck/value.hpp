#pragma once

#include <optional>
#include <string>
#include <vector>

#include "accel/error.hpp"
#include "accel/portability.hpp"
#include "io/deck/formula.hpp"
#include "io/deck/tree.hpp"

namespace rankine {

/// Reads and validates one value of a deck. Every error names the file, the line and the key.
/// Defaults are written into the tree, so that it ends up recording every setting that the run
/// uses.
class Value {
 public:
  /// Formulas may call the tables, which must outlive this object.
  explicit Value(Tree& root, const Tables* tables = nullptr) : root_(&root), tables_(tables) {}

  /// Returns the value's location and path, such as "sod.yaml:12: initial[0].density".
  std::string origin() const;
  Error fault(const std::string& what) const { return bad_input(origin() + ": " + what); }
  const std::string& key() const { return tree().key; }

  /// Throws unless this is a map whose keys are all in `allowed`.
  const Value& keys(const std::vector<std::string>& allowed) const;
  std::optional<Value> find(const std::string& key) const;
  Value operator[](const std::string& key) const;
  Value get(const std::string& key, const std::string& otherwise) const;
  /// Returns an optional section of this map. An empty one is created if it is absent.
  Value section(const std::string& key) const;
  /// Returns the entry that has one of these keys. Throws unless there is exactly one.
  Value one_of(const std::vector<std::string>& choices) const;
  std::vector<Value> entries() const;

  bool is_list() const { return tree().kind == Tree::Kind::list; }
  std::vector<Value> items() const;
  /// Returns the components of a vector. Throws unless this is a list of two or three items.
  std::vector<Value> components() const;

  const std::string& text() const;
  void replace(const std::string& text) const { tree().text = text; }
  /// Returns the index of this value's text in `choices`.
  std::size_t choice(const std::vector<std::string>& choices) const;
  Formula formula(const std::string& variables) const;
  double number() const { return formula("")(); }
  double above(double bound) const;
  double within(double least, double most) const;
  double at_least(double least) const;
  GlobalId integer(GlobalId least, GlobalId most) const;

 private:
  Tree& tree() const;
  Value child(std::size_t index) const;
  void require(Tree::Kind kind) const;

  // The value is found by following child indices from the root. A pointer to it could dangle,
  // because adding a default may reallocate the vector that holds it.
  Tree* root_;
  const Tables* tables_;
  std::vector<std::size_t> child_indices_;
  std::string path_;
};

}  // namespace rankine
