/* abut._library: an import loader for the modules that are linked with it, listed in modules.h. */

#include <Python.h>

#define MODULE(name, init) PyObject *init(void);
#include "modules.h"
#undef MODULE

static const struct {
    const char *name;
    PyObject *(*init)(void);
} modules[] = {
#define MODULE(name, init) {name, init},
#include "modules.h"
    {NULL, NULL},
};

/* The definition of the module with this name, or NULL. */
static PyModuleDef *find(PyObject *name)
{
    for (int i = 0; modules[i].name && PyUnicode_Check(name); i++) {
        if (PyUnicode_CompareWithASCIIString(name, modules[i].name) == 0) {
            return (PyModuleDef *)modules[i].init();
        }
    }
    return NULL;
}

static PyObject *holds(PyObject *self, PyObject *name)
{
    return PyBool_FromLong(find(name) != NULL);
}

static PyObject *create_module(PyObject *self, PyObject *spec)
{
    PyObject *name = PyObject_GetAttrString(spec, "name");
    if (!name) {
        return NULL;
    }
    PyModuleDef *definition = find(name);
    Py_DECREF(name);
    if (!definition) {
        return PyErr_Format(PyExc_ImportError, "abut's library does not hold %R", spec);
    }
    return PyModule_FromDefAndSpec(definition, spec);
}

static PyObject *exec_module(PyObject *self, PyObject *module)
{
    PyModuleDef *definition = PyModule_GetDef(module);
    if (!definition) {
        return PyErr_Format(PyExc_ImportError, "abut's library did not create %R", module);
    }
    return PyModule_ExecDef(module, definition) < 0 ? NULL : Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {
    {"holds", holds, METH_O, NULL},
    {"create_module", create_module, METH_O, NULL},
    {"exec_module", exec_module, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef library = {PyModuleDef_HEAD_INIT, "abut._library", NULL, 0, functions};

PyMODINIT_FUNC PyInit__library(void)
{
    return PyModuleDef_Init(&library);
}
