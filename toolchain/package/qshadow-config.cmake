# Gives the target qshadow::qshadow and the variable qshadow_SHADER_DIR.
include("${CMAKE_CURRENT_LIST_DIR}/qshadow-fixmath.cmake")
if(NOT TARGET qshadow::fixmath)
    set(qshadow_FOUND FALSE)
    return()
endif()

get_filename_component(_qshadow_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(qshadow_SHADER_DIR "${_qshadow_prefix}/share/qshadow/shaders")
if(NOT TARGET qshadow::qshadow)
    add_library(qshadow::qshadow STATIC IMPORTED)
    set_target_properties(qshadow::qshadow PROPERTIES
        IMPORTED_LOCATION "${_qshadow_prefix}/lib/libqshadow.a"
        INTERFACE_INCLUDE_DIRECTORIES "${_qshadow_prefix}/include"
        INTERFACE_LINK_LIBRARIES qshadow::fixmath)
endif()
