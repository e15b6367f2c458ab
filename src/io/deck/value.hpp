#pragma once

#include <optional>
#include <string>
#include <vector>

#include "accel/error.hpp"
#include "accel/portability.hpp"
#include "io/deck/formula.hpp"
#include "io/deck/tree.hpp"

namespace rankine {

/// Reads one value of a deck. Whatever is wrong with it is thrown with its file, line and key.
/// Defaults are written into the tree, which thereby becomes the deck as run.
class Value {
 public:
  explicit Value(Tree& root) : root_(&root) {}

  /// "sod.yaml:12: initial[0].density"
  std::string origin() const;
  Error fault(const std::string& what) const { return bad_input(origin() + ": " + what); }
  const std::string& key() const { return tree().key; }

  /// Requires a map with none but these keys.
  const Value& keys(const std::vector<std::string>& allowed) const;
  std::optional<Value> find(const std::string& key) const;
  Value operator[](const std::string& key) const;
  Value get(const std::string& key, const std::string& otherwise) const;
  /// A map that may be left out.
  Value section(const std::string& key) const;
  /// Requires exactly one of these keys.
  Value one_of(const std::vector<std::string>& choices) const;
  std::vector<Value> entries() const;

  bool is_list() const { return tree().kind == Tree::Kind::list; }
  std::vector<Value> items() const;
  /// A list of two or three.
  std::vector<Value> components() const;

  const std::string& text() const;
  void replace(const std::string& text) const { tree().text = text; }
  /// The place of the text among the choices.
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

  // A way from the root, not a pointer: filling in a default may move its siblings.
  Tree* root_;
  std::vector<std::size_t> way_;
  std::string path_;
};

}  // namespace rankine
