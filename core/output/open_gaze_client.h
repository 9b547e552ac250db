#pragma once

#include <QMap>
#include <QSet>
#include <QTcpSocket>
#include <deque>

#include "core/gaze/fixations.h"

namespace gazemap::open_gaze {

constexpr int kMaxLineBytes = 4096;

/// An element's attributes, in order.
using Fields = std::vector<std::pair<QString, QString>>;

inline QString decimal(double value) { return QString::number(value, 'f', 5); }

struct Command {
  bool set;
  QString id;
  QMap<QString, QString> values;

  /// Nothing unless the line is a GET or SET element.
  static std::optional<Command> parse(const QByteArray& line);
};

/// What one REC says. Places are fractions of the screen.
struct Record {
  std::int64_t count = 0;
  double time_s = 0;
  Clock::time_point captured;
  bool valid = false;
  cv::Point2d gaze;  ///< The last known one, when not valid.
  std::optional<GazeEvent> fixation;
  int fixation_id = 0;
};

/// One connection, with the choices that are its own.
class Client {
 public:
  explicit Client(QTcpSocket* socket) : socket_(socket) {}

  void send(const QString& tag, const Fields& fields);
  void send(const Record& record);
  /// The reply, if the command is about this connection.
  std::optional<Fields> handle(const Command& command);

  int calibrations = 0;

 private:
  QTcpSocket* socket_;
  QSet<QString> enabled_;
  QString user_ = "0";
  std::deque<QString> one_off_users_;
};

}  // namespace gazemap::open_gaze
