# Defines qshadow::fixmath from the first of: the project's own `libfixmath` target, the source tree
# in FIXMATH_DIR, or the installed library. Otherwise sets qshadow_NOT_FOUND_MESSAGE.
if(TARGET qshadow::fixmath)
    return()
endif()

if(TARGET libfixmath)
    add_library(qshadow::fixmath INTERFACE IMPORTED)
    target_link_libraries(qshadow::fixmath INTERFACE libfixmath)
    # libfixmath's own CMakeLists.txt does not export its include path.
    get_target_property(_qshadow_fixmath_root libfixmath SOURCE_DIR)
    target_include_directories(qshadow::fixmath INTERFACE "${_qshadow_fixmath_root}")
elseif(FIXMATH_DIR)
    enable_language(C)
    file(GLOB _qshadow_fixmath_sources "${FIXMATH_DIR}/libfixmath/fix16*.c")
    if(NOT _qshadow_fixmath_sources)
        set(qshadow_NOT_FOUND_MESSAGE "FIXMATH_DIR (${FIXMATH_DIR}) has no libfixmath/fix16.c")
        return()
    endif()
    add_library(qshadow_fixmath STATIC ${_qshadow_fixmath_sources})
    target_compile_definitions(qshadow_fixmath PRIVATE FIXMATH_NO_CACHE)
    target_include_directories(qshadow_fixmath SYSTEM PUBLIC "${FIXMATH_DIR}")
    add_library(qshadow::fixmath ALIAS qshadow_fixmath)
else()
    # Debian names the archive liblibfixmath.a.
    find_library(FIXMATH_LIBRARY NAMES libfixmath fixmath)
    find_path(FIXMATH_INCLUDE_DIR libfixmath/fix16.h)
    if(NOT FIXMATH_LIBRARY OR NOT FIXMATH_INCLUDE_DIR)
        set(qshadow_NOT_FOUND_MESSAGE
            "qshadow needs libfixmath: install libfixmath-dev, or set FIXMATH_DIR to its source")
        return()
    endif()
    add_library(qshadow::fixmath UNKNOWN IMPORTED)
    set_target_properties(qshadow::fixmath PROPERTIES
        IMPORTED_LOCATION "${FIXMATH_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${FIXMATH_INCLUDE_DIR}")
endif()
