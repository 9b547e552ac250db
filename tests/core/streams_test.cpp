#include "core/output/streams.h"

#include <lsl_cpp.h>

#include <QDateTime>
#include <QNetworkDatagram>
#include <QNetworkInterface>
#include <QUdpSocket>

#include "tests/support/faces.h"
#include "tests/support/files.h"
#include "tests/support/maps.h"
#include "tests/support/open_gaze.h"

namespace gazemap::test {
namespace {

GazeSample sample_at(cv::Point2d px) {
  ScreenMap map = gaussian_screen({px}, 80);
  map.density /= 2 * std::numbers::pi * 80 * 80;
  const Face face{{{}, Camera::for_image({640, 480}), {{{270, 240}, {300, 240}, {333, 240}, {363, 240}}}}};
  return {.face = face, .gaze = GazeEstimate::of(map)};
}

class OpenGaze : public testing::Test {
 protected:
  Tracker tracker_{{}};
  int port_ = free_port();
  std::unique_ptr<SampleSink> server_ = open_stream(std::format("opengaze:{}", port_));
  OpenGazePeer peer_{port_};
};

TEST_F(OpenGaze, SendsWhatWasSwitchedOn) {
  for (const QString name : {"COUNTER", "POG_BEST", "USER_DATA", "DATA"}) {
    EXPECT_EQ(peer_.ask("SET", "ENABLE_SEND_" + name, "STATE=\"1\""),
              "<ACK ID=\"ENABLE_SEND_" + name + "\" STATE=\"1\" />\r\n");
  }
  peer_.ask("SET", "USER_DATA", R"(VALUE="a &lt;b&gt;" DUR="1")");
  server_->take(sample_at({420, 525}), tracker_);
  server_->take({}, tracker_);
  EXPECT_EQ(peer_.await("<REC"),
            "<REC CNT=\"1\" BPOGX=\"0.25000\" BPOGY=\"0.50000\" BPOGV=\"1\" USER=\"a &lt;b&gt;\" />\r\n");
  EXPECT_TRUE(peer_.await("<REC").endsWith("BPOGV=\"0\" USER=\"0\" />\r\n"));
  EXPECT_EQ(OpenGazePeer::field(peer_.ask("GET", "TIME_TICK_FREQUENCY"), "FREQ"), 1e9);
  EXPECT_TRUE(peer_.ask("GET", "NO_SUCH_THING").startsWith("<NACK"));
  EXPECT_TRUE(peer_.ask("SET", "CALIBRATE_ADDPOINT", R"(X="nan" Y="0.5")").startsWith("<NACK"));
}

TEST_F(OpenGaze, WillNotCalibrateOnTargetsThatNobodyShows) {
  server_->take({}, tracker_);
  EXPECT_TRUE(peer_.ask("SET", "CALIBRATE_SHOW", "STATE=\"1\"").startsWith("<NACK"));
  EXPECT_TRUE(peer_.ask("SET", "CALIBRATE_START", "STATE=\"1\"").startsWith("<NACK"));
}

TEST_F(OpenGaze, DropsLongLinesAndWebPages) {
  OpenGazePeer browser(port_);
  browser.socket.write("POST / HTTP/1.1\r\nHost: localhost\r\n\r\n<SET ID=\"CALIBRATE_CLEAR\" />\r\n");
  OpenGazePeer endless(port_);
  endless.socket.write("<SET ID=\"" + QByteArray(5000, 'a'));
  for (OpenGazePeer* peer : {&browser, &endless}) {
    EXPECT_TRUE(peer->is_dropped());
    EXPECT_EQ(peer->socket.readAll(), "");
  }
  EXPECT_EQ(OpenGazePeer::field(peer_.ask("GET", "CALIBRATE_ADDPOINT"), "PTS"), 5);
}

TEST_F(OpenGaze, ASlowOrVanishedClientHoldsUpNobody) {
  constexpr int kSamples = 6000;  // Over 20 MB, more than the system buffers.
  OpenGazePeer slow(port_);
  OpenGazePeer gone(port_);
  for (OpenGazePeer* peer : {&slow, &gone}) {
    peer->ask("SET", "USER_DATA", "VALUE=\"" + QString(3500, 'a') + "\"");
    for (const QString name : {"USER_DATA", "DATA"}) peer->ask("SET", "ENABLE_SEND_" + name, "STATE=\"1\"");
  }
  slow.socket.setReadBufferSize(1);
  gone.socket.abort();
  const GazeSample sample = sample_at({100, 100});
  for (int i = 0; i < kSamples; ++i) server_->take(sample, tracker_);
  for (const QString name : {"COUNTER", "DATA"}) peer_.ask("SET", "ENABLE_SEND_" + name, "STATE=\"1\"");
  server_->take(sample, tracker_);
  EXPECT_FALSE(peer_.await(QString("<REC CNT=\"%1\"").arg(kSamples + 1)).isEmpty());
}

TEST_F(OpenGaze, ListensOnLoopbackOnlyAndNamesATakenPort) {
  // Another loopback address with the same port is free only if the server did not take every interface.
  EXPECT_TRUE(QTcpServer().listen(QHostAddress("127.0.0.2"), port_));
  EXPECT_THAT([&] { open_stream(std::format("opengaze:{}", port_)); }, fails_with("already in use"));
  EXPECT_THAT([&] { open_stream("opengaze:99999"); }, fails_with("choose opengaze"));
}

TEST(OptiKey, GetsWholePixelsAtLocalTimeAndNothingForALookAway) {
  QUdpSocket optikey;
  ASSERT_TRUE(optikey.bind(QHostAddress::LocalHost));
  Tracker tracker({});
  const auto stream = open_stream(std::format("optikey:{}", optikey.localPort()));
  for (const GazeSample& sample : {GazeSample(), sample_at({-600, 300}), sample_at({420.4, -10})})
    stream->take(sample, tracker);
  ASSERT_TRUE(optikey.waitForReadyRead());
  const QList<QByteArray> words = optikey.receiveDatagram().data().split(' ');
  ASSERT_THAT(words, testing::ElementsAre("STREAM_DATA", testing::_, "420", "1"));
  const QDateTime now = QDateTime::currentDateTime();
  const qint64 expected_ms = QDate(1, 1, 1).daysTo(now.date()) * 86'400'000 + now.time().msecsSinceStartOfDay();
  EXPECT_LT(std::abs(words[1].toLongLong() - expected_ms), 60'000);
}

// Run by its own ctest entry, in a network namespace with nothing but loopback.
TEST(IsolatedLsl, CarriesGazeWithTheStandardMetadata) {
  const auto interfaces = QNetworkInterface::allInterfaces();
  if (std::ranges::any_of(interfaces, [](const QNetworkInterface& one) {
        return one.flags().testFlag(QNetworkInterface::IsUp) && !one.flags().testFlag(QNetworkInterface::IsLoopBack);
      })) {
    GTEST_SKIP() << "liblsl would announce itself on a real network";
  }
  Tracker tracker({});
  const auto stream = open_stream("lsl");
  const auto found = lsl::resolve_stream("type", "Gaze", 1, 30);
  ASSERT_EQ(found.size(), 1);
  lsl::stream_inlet inlet(found[0]);
  lsl::stream_info info = inlet.info(30);
  EXPECT_STREQ(info.desc().child("channels").child("channel").child_value("type"), "ScreenX");
  inlet.open_stream(30);
  GazeSample old = sample_at({420, 525});
  old.frame.arrived -= std::chrono::seconds(100);
  std::vector<float> values;
  double stamp_s = 0;
  // The outlet drops samples until it has noticed the inlet, which may be after open_stream() returns.
  for (int tries = 0; stamp_s == 0 && tries < 100; ++tries) {
    stream->take(old, tracker);
    stamp_s = inlet.pull_sample(values, 0.2);
  }
  EXPECT_NEAR(stamp_s, lsl::local_clock() - 100, 30);
  EXPECT_THAT(values, testing::ElementsAre(420, 525, testing::FloatNear(1, 0.01), testing::Gt(0), testing::Gt(0)));
  stream->take({}, tracker);
  while (values[0] == 420 && inlet.pull_sample(values, 30) != 0) {
  }
  EXPECT_THAT(values[0], testing::IsNan());
}

}  // namespace
}  // namespace gazemap::test
