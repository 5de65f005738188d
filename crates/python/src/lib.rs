//! The native part of the `flippoint` package. `python/flippoint/_core.pyi` describes what Python sees of it.

mod audit;
mod opening;
mod runner;
mod settings;
mod tables;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn refused(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<audit::Core>()?;
    module.add_function(wrap_pyfunction!(opening::from_file, module)?)?;
    module.add_function(wrap_pyfunction!(opening::from_link, module)?)?;
    module.add_function(wrap_pyfunction!(opening::from_dense, module)?)?;
    module.add_function(wrap_pyfunction!(opening::from_sparse, module)?)
}
