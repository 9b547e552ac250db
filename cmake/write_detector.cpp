// dlib keeps its face detector as compressed text in a header. The build unpacks it once, so that no start has to.
#include <dlib/image_processing/frontal_face_detector.h>

#include <fstream>

int main(int /*argc*/, char** argv) {  // NOLINT(bugprone-exception-escape): it should stop the build.
  std::ofstream file(argv[1], std::ios::binary);
  return file << dlib::get_serialized_frontal_faces() << std::flush ? 0 : 1;
}
