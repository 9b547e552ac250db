add_executable(gazemap-trainer trainer.cpp)
target_link_libraries(gazemap-trainer PRIVATE gazemap::training gazemap::options)

add_executable(gazemap-feed feed.cpp)
target_link_libraries(gazemap-feed PRIVATE gazemap::examples gazemap::synth gazemap::options)
# Of the libraries that the renderer's folder names, it should travel only with those that it calls.
target_link_options(gazemap-feed PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--as-needed,--gc-sections>")
