#include "tree.hpp"

#include <limits>

namespace carom::python {
namespace {

std::string utf8_of(nb::handle text) {
  std::string result;
  if (!nb::try_cast(text, result)) throw Error("keys and names must be text that UTF-8 can hold");
  return result;
}

io::Node integer_node(nb::handle value) {
  if (std::uint64_t whole = 0; nb::try_cast(value, whole)) return {whole};
  const double real = PyLong_AsDouble(value.ptr());
  if (PyErr_Occurred() == nullptr) return {real};
  PyErr_Clear();
  return {std::numeric_limits<double>::infinity()};
}

io::Node table_node(nb::handle mapping, std::size_t depth) {
  io::Table table;
  for (const nb::handle item : mapping.attr("items")()) {
    const nb::object key = item[0];
    const nb::object value = item[1];
    if (!value.is_none()) table.push_back({utf8_of(key), to_tree(value, depth + 1)});
  }
  return {std::move(table)};
}

struct ToPython {
  nb::object operator()(io::Foreign /*value*/) const { return nb::none(); }
  nb::object operator()(const io::List& items) const {
    nb::list list;
    for (const io::Node& item : items) list.append(from_tree(item));
    return list;
  }
  nb::object operator()(const io::Table& table) const {
    nb::dict dict;
    for (const io::Member& member : table) dict[nb::cast(member.key)] = from_tree(member.node);
    return dict;
  }
  nb::object operator()(const auto& value) const { return nb::cast(value); }
};

}  // namespace

io::Node to_tree(nb::handle value, std::size_t depth) {
  if (depth > io::max_depth) throw Error("the values nest too deeply, or hold themselves");
  PyObject* const object = value.ptr();
  if (value.is_none()) return {io::Foreign{"None"}};
  if (PyBool_Check(object)) return {object == Py_True};
  if (PyLong_Check(object)) return integer_node(value);
  if (PyFloat_Check(object)) return {PyFloat_AsDouble(object)};
  if (PyUnicode_Check(object)) return {utf8_of(value)};
  if (PyBytes_Check(object)) return {io::Foreign{"bytes"}};
  if (nb::hasattr(value, "tolist")) return to_tree(value.attr("tolist")(), depth + 1);
  if (nb::hasattr(value, "__fspath__")) return to_tree(value.attr("__fspath__")(), depth + 1);
  if (nb::hasattr(value, "items")) return table_node(value, depth);
  if (nb::hasattr(value, "__float__")) return to_tree(value.attr("__float__")(), depth + 1);
  if (PySequence_Check(object) == 0 && PyIter_Check(object) == 0) {
    return {io::Foreign{"an object of another type"}};
  }
  io::List list;
  for (const nb::handle item : value) list.push_back(to_tree(item, depth + 1));
  return {std::move(list)};
}

nb::object from_tree(const io::Node& node) { return std::visit(ToPython{}, node.value); }

}  // namespace carom::python
