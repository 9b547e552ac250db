#include "core/output/open_gaze_server.h"

#include <QTcpServer>
#include <QThread>
#include <QTimer>
#include <format>

#include "core/base/error.h"
#include "core/output/open_gaze_calibration.h"

namespace gazemap {
namespace open_gaze {
namespace {

constexpr size_t kMaxClients = 16;

/// Lives on the server's thread.
class Server : public QTcpServer {
 public:
  Server(const CalibrationHost& host, std::function<void(const std::vector<TargetLook>&)> fit)
      : calibration_(
            {.host = host, .announce = [this](const Fields& fields) { announce(fields); }, .fit = std::move(fit)}) {
    connect(this, &QTcpServer::newConnection, this, &Server::accept_client);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this] { calibration_.tick(); });
    timer->start(20);
  }

  RemoteCalibration& calibration() { return calibration_; }

  void publish(const GazeSample& sample, const Rig& rig) {
    if (!events_ || rig != rig_) events_.emplace(rig_ = rig);
    camera_px_ = sample.frame.bgr.size();
    calibration_.add_sample(sample);
    GazePoint point = GazePoint::of(sample);
    point.time_s = std::chrono::duration<double>(sample.frame.arrived - started_).count();
    events_->add(point);
    auto fixation = events_->current();
    if (fixation && fixation->kind != GazeEvent::Kind::kFixation) fixation.reset();
    if (fixation && !record_.fixation) ++record_.fixation_id;
    ++record_.count;
    record_.time_s = point.time_s;
    record_.captured = sample.frame.arrived;
    record_.valid = sample.gaze.has_value();
    record_.fixation = fixation;
    if (sample.gaze) record_.gaze = {point.px.x / rig.screen_px.width, point.px.y / rig.screen_px.height};
    for (auto& [socket, client] : clients_) client.send(record_);
  }

 private:
  void announce(const Fields& fields) {
    for (auto& [socket, client] : clients_) client.send("CAL", fields);
  }

  void accept_client() {
    QTcpSocket* socket = nextPendingConnection();
    if (clients_.size() == kMaxClients) {
      socket->deleteLater();
      return;
    }
    clients_.emplace(socket, socket);
    socket->setReadBufferSize(qint64{16} * kMaxLineBytes);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, [this, socket] { read(*socket); });
    // Queued, as a client may be dropped while the list is being walked.
    connect(
        socket, &QTcpSocket::disconnected, this,
        [this, socket] {
          if (clients_.erase(socket) == 0) return;
          socket->deleteLater();
          if (clients_.empty()) calibration_.cancel();
        },
        Qt::QueuedConnection);
  }

  void read(QTcpSocket& socket) {
    while (socket.isOpen() && (socket.canReadLine() || socket.bytesAvailable() > kMaxLineBytes)) {
      const QByteArray line = socket.readLine(kMaxLineBytes + 1);
      // Any web page can make a browser send a request here, with commands as its body. Its first line gives it away.
      const bool foreign = !line.trimmed().isEmpty() && !line.trimmed().startsWith('<');
      if (foreign || !line.endsWith('\n')) {
        socket.abort();
      } else if (!line.trimmed().isEmpty()) {
        answer(line, clients_.at(&socket));
      }
    }
  }

  void answer(const QByteArray& line, Client& client) {
    const auto command = Command::parse(line);
    std::optional<Fields> reply;
    if (command) reply = client.handle(*command);
    if (command && !reply) reply = calibration_.handle(*command, client, events_ ? rig_.screen_px : cv::Size());
    if (command && !reply) reply = describe(*command);
    Fields fields{{"ID", command ? command->id : "UNKNOWN"}};
    if (reply) fields.insert(fields.end(), reply->begin(), reply->end());
    client.send(reply ? "ACK" : "NACK", fields);
  }

  /// Facts that a client cannot change. Setting them is answered with what they are.
  std::optional<Fields> describe(const Command& command) const {
    const auto size = [](cv::Size px) {
      return Fields{{"WIDTH", QString::number(px.width)}, {"HEIGHT", QString::number(px.height)}};
    };
    Fields screen = size(rig_.screen_px);
    screen.insert(screen.begin(), {{"X", "0"}, {"Y", "0"}});
    const std::map<QString, Fields> facts{{"TIME_TICK_FREQUENCY", {{"FREQ", "1000000000"}}},
                                          {"SCREEN_SIZE", screen},
                                          {"CAMERA_SIZE", size(camera_px_)},
                                          {"TRACKER_DISPLAY", {{"STATE", "1"}}},
                                          {"PRODUCT_ID", {{"VALUE", "gazemap"}}},
                                          {"COMPANY_ID", {{"VALUE", "gazemap"}}},
                                          {"SERIAL_ID", {{"VALUE", "0"}}},
                                          {"API_ID", {{"VALUE", "2.0"}}}};
    return facts.contains(command.id) ? std::optional(facts.at(command.id)) : std::nullopt;
  }

  std::map<QTcpSocket*, Client> clients_;
  RemoteCalibration calibration_;
  Clock::time_point started_ = Clock::now();
  Rig rig_;
  cv::Size camera_px_;
  std::optional<EventDetector> events_;
  Record record_;
};

/// Joins the tracker's thread to the server's.
class Sink : public SampleSink {
 public:
  Sink(int port, CalibrationHost host) : host_(std::move(host)) {
    auto server = std::make_unique<Server>(host_, [this](const std::vector<TargetLook>& looks) {
      const std::scoped_lock lock(mutex_);
      to_fit_ = looks;
    });
    if (!server->listen(QHostAddress::LocalHost, port)) {
      throw Error(std::format("cannot serve Open Gaze on port {}: {}", port, server->errorString().toStdString()));
    }
    server_ = server.release();
    server_->moveToThread(&thread_);
    QObject::connect(
        &thread_, &QThread::finished, server_, [server = server_] { server->calibration().cancel(); },
        Qt::DirectConnection);
    QObject::connect(&thread_, &QThread::finished, server_, &QObject::deleteLater);
    thread_.start();
  }

  ~Sink() override {
    thread_.quit();
    thread_.wait();
  }
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;

  void take(const GazeSample& sample, Tracker& tracker) override {
    QMetaObject::invokeMethod(
        server_, [server = server_, sample, rig = tracker.personal().rig()] { server->publish(sample, rig); });
    std::unique_lock lock(mutex_);
    const auto looks = std::exchange(to_fit_, std::nullopt);
    lock.unlock();
    if (!looks) return;
    CalibrationReport report;
    if (!looks->empty()) {
      tracker.personal().set_profile({.rig = tracker.personal().rig()});
      report = tracker.personal().calibrate(*looks, false);
      if (host_.calibrated) host_.calibrated();
    }
    QMetaObject::invokeMethod(server_, [server = server_, report] { server->calibration().finish(report); });
  }

 private:
  CalibrationHost host_;
  std::mutex mutex_;
  std::optional<std::vector<TargetLook>> to_fit_;
  QThread thread_;
  Server* server_;
};

}  // namespace
}  // namespace open_gaze

std::unique_ptr<SampleSink> serve_open_gaze(int port, const CalibrationHost& host) {
  return std::make_unique<open_gaze::Sink>(port, host);
}

}  // namespace gazemap
