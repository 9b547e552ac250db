# LibTorch's own CMake package demands the whole CUDA toolkit. We compile no CUDA code, so the libraries are enough.
find_path(GAZEMAP_TORCH_INCLUDE ATen/ATen.h REQUIRED)
add_library(gazemap::torch INTERFACE IMPORTED)
target_include_directories(gazemap::torch SYSTEM INTERFACE
  "${GAZEMAP_TORCH_INCLUDE}" "${GAZEMAP_TORCH_INCLUDE}/torch/csrc/api/include")
foreach(name torch_cpu c10)
  find_library(GAZEMAP_${name} ${name} REQUIRED)
  target_link_libraries(gazemap::torch INTERFACE "${GAZEMAP_${name}}")
endforeach()

find_library(GAZEMAP_torch_cuda torch_cuda)
if(GAZEMAP_torch_cuda)
  # It registers its kernels as it loads, and we call none of them by name.
  target_link_libraries(gazemap::torch INTERFACE
    "$<IF:$<PLATFORM_ID:Linux>,-Wl$<COMMA>--push-state$<COMMA>--no-as-needed$<COMMA>${GAZEMAP_torch_cuda}$<COMMA>--pop-state,${GAZEMAP_torch_cuda}>")
endif()

# at::parallel_for is inline, and runs on one thread without this.
find_package(OpenMP COMPONENTS CXX)
if(OpenMP_FOUND)
  target_link_libraries(gazemap::torch INTERFACE OpenMP::OpenMP_CXX)
endif()
