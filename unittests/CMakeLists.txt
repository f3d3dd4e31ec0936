# One GoogleTest program for each folder, which is named after the library that it tests.

find_package(GTest REQUIRED CONFIG)
target_link_libraries(unittest-headers PRIVATE GTest::gmock)
add_custom_target(unittests)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
