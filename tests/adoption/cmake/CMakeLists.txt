# A user's project: fetches qshadow if REPOSITORY is set, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.14)
project(main LANGUAGES C)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(qshadow GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(qshadow)
else()
    find_package(qshadow ${WANTED} REQUIRED)
endif()

if(NOT IS_DIRECTORY "${qshadow_SHADER_DIR}")
    message(FATAL_ERROR "no shaders in '${qshadow_SHADER_DIR}'")
endif()

add_executable(main main.c)
target_link_libraries(main PRIVATE qshadow::qshadow)
