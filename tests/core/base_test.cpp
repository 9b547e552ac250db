#include "core/base/document.h"
#include "core/dataset/table.h"
#include "core/imaging/image_codec.h"
#include "core/imaging/parallel.h"
#include "core/imaging/random.h"
#include "tests/support/files.h"

namespace gazemap::test {
namespace {

using Rows = std::vector<std::tuple<std::string, double, double>>;

Rows read_rows(std::string_view text) {
  const Scratch scratch;
  Rows rows;
  read_table(scratch.write("t.csv", text), {"image", "x", "y"},
             [&](const TableRow& row) { rows.emplace_back(row.text(0), row.number(1), row.number(2)); });
  return rows;
}

TEST(Table, ReadsTheWaysPeopleSaveIt) {
  const Rows clean{{"é.jpg", 1.5, 20}, {"b.jpg", 3, 4}};
  for (const char* text :
       {"image,x,y\né.jpg,1.5,20\nb.jpg,3,4", "\xEF\xBB\xBFimage,x,y\r\né.jpg,1.5,20\r\nb.jpg,3,4\r\n",
        "image;x;y\né.jpg;1,500;20\nb.jpg;3;4\n", "Image\tX\tY\ré.jpg\t1,5\t20\rb.jpg\t3\t4\r",
        "My \"study\n\n y , note, X ,IMAGE,\n20,\"a,\nb\",+1.5, \"é.jpg\",\n,,,\n\n4,,3e0,b.jpg\n\n"}) {
    EXPECT_EQ(read_rows(text), clean) << text;
  }
  const std::u16string wide = u"\uFEFFimage\tx\ty\r\né.jpg\t1.5\t20\r\nb.jpg\t3\t4";
  EXPECT_EQ(read_rows({reinterpret_cast<const char*>(wide.data()), 2 * wide.size()}), clean);
}

TEST(Table, NamesTheLineAndCause) {
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"image,x,y\n\na,1,two\n", "line 3: y is \"two\""},
                                          {"image,x,y\na,1\n", "line 2: y is \"\""},
                                          {"image,x,y\na,nan,2\n", "not a number"},
                                          {"image,x,y\na,\"1,234\",2\n", "decimals or thousands"},
                                          {"image;x;y\na;1.234;2\nb;1,5;2\n", "decimals or thousands"},
                                          {"image,x,y\na,1,5,2,5\n", "5 cells under a header of 3"},
                                          {"image,x,y,note\na,1,2,\"open\nb,3,4,\n", "quote"},
                                          {"image,x,x,y\n", "two columns are named x"},
                                          {"file,x,y\na,1,2\n", "no header with the columns image, x, y"},
                                          {"image,x,y\n\xE9,1,2\n", "not UTF-8"},
                                          {"", "empty"}}) {
    EXPECT_THAT([&] { read_rows(text); }, fails_with(cause));
  }
}

TEST(Table, AnyQuotedTextComesBack) {
  Random random(1);
  const std::string_view letters = "ab,;\t\"\n=";
  for (int trial = 0; trial < 40; ++trial) {
    std::string name = "n";
    std::string quoted = "n";
    for (int i = random.below(12); i > 0; --i) {
      name += letters[random.below(letters.size())];
      quoted += std::string(name.back() == '"' ? 2 : 1, name.back());
    }
    EXPECT_EQ(read_rows("image,x,y\n\"" + quoted + ".\",1,2\n"), (Rows{{name + ".", 1, 2}}));
  }
}

TEST(Document, RefusesOtherNewerAndAbsurdFiles) {
  const Scratch scratch;
  const auto read = [](const Path& file) {
    return [file] { read_document(file, {"thing", 1}, [](const Json& json) { json.at("key"); }); };
  };
  write_document(scratch / "newer", {"thing", 2}, {{"key", 1}});
  write_document(scratch / "other", {"other", 1}, {{"key", 1}});
  write_document(scratch / "keyless", {"thing", 1}, Json::object());
  EXPECT_THAT(read(scratch / "newer"), fails_with("needs a newer gazemap"));
  EXPECT_THAT(read(scratch / "other"), fails_with("not a gazemap thing"));
  EXPECT_THAT(read(scratch / "keyless"), fails_with("damaged thing"));
  EXPECT_THAT(read(scratch / "missing"), fails_with("No such file"));
  EXPECT_THAT(read(scratch.write("deep", std::string(1'000'000, '\x81'))), fails_with("damaged"));
}

TEST(Images, EveryTruncationIsAnError) {
  const Scratch scratch;
  cv::Mat3b noise(40, 40);
  cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 255);
  for (const Bytes& bytes : {encode_jpeg(noise, 90), encode_png(noise)}) {
    const std::string whole(bytes.begin(), bytes.end());
    EXPECT_EQ(read_image(scratch.write("whole", whole + "trailing bytes")).size(), noise.size());
    for (size_t size = 1; size < whole.size() - 20; size += 211) {
      EXPECT_THAT([&] { read_image(scratch.write("cut", whole.substr(0, size))); }, fails_with("truncated"));
    }
  }
}

TEST(Parallel, RunsEachItemOnceAndPassesOnFailures) {
  cv::setNumThreads(3);
  std::vector<int> visits(100);
  parallel_for(100, [&](int i) { ++visits[i]; });
  EXPECT_THAT(visits, testing::Each(1));
  EXPECT_THAT(
      [] {
        parallel_for(100, [](int i) {
          if (i == 50) throw Error("fifty");
        });
      },
      fails_with("fifty"));
}

}  // namespace
}  // namespace gazemap::test
