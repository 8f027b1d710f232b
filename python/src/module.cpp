// The module, and C++ exceptions as Python's.
#include <system_error>

#include "bindings.hpp"
#include "carom/error.hpp"

namespace carom::python {
namespace {

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object type = nb::module_::import_("carom._error").attr("Error");
    const nb::object raised = type(lenient_text(error.what()), lenient_text(error.key().c_str()));
    PyErr_SetObject(type.ptr(), raised.ptr());
  } catch (const std::system_error& error) {
    const nb::tuple arguments = nb::make_tuple(error.code().value(), lenient_text(error.what()));
    PyErr_SetObject(PyExc_OSError, arguments.ptr());
  }
}

}  // namespace
}  // namespace carom::python

NB_MODULE(_core, module) {
  using namespace carom::python;
  // Objects that a daemon thread or a traceback holds at exit are no leak to warn a user of.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = CAROM_VERSION;
  nb::class_<Cancel>(module, "Cancel").def(nb::init<>()).def("set", [](Cancel& cancel) {
    cancel.flag = true;
  });
  bind_rebound(module);
  bind_scene(module);
  bind_world(module);
  bind_ensemble(module);
}
