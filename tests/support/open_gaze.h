#pragma once

#include <QRegularExpression>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTest>

namespace gazemap::test {

inline int free_port() {
  QTcpServer probe;
  probe.listen(QHostAddress::LocalHost);
  return probe.serverPort();
}

/// The other end of an Open Gaze connection.
class OpenGazePeer {
 public:
  explicit OpenGazePeer(int port) {
    socket.connectToHost(QHostAddress::LocalHost, port);
    socket.waitForConnected();
  }

  /// The next line that starts so, or "" if none comes.
  QString await(const QString& start) {
    QString line;
    const auto found = [&] {
      while (!line.startsWith(start) && socket.canReadLine()) line = socket.readLine();
      return line.startsWith(start);
    };
    return QTest::qWaitFor(found, 60'000) ? line : "";
  }

  QString ask(const QString& verb, const QString& id, const QString& values = "") {
    socket.write(QString("<%1 ID=\"%2\" %3 />\r\n").arg(verb, id, values).toUtf8());
    QString line;
    do {
      line = await("<");
    } while (!line.isEmpty() && !line.contains("ACK ID=\"" + id));
    return line;
  }

  bool is_dropped() {
    return QTest::qWaitFor([&] { return socket.state() == QAbstractSocket::UnconnectedState; }, 60'000);
  }

  static double field(const QString& line, const QString& name) {
    return QRegularExpression(" " + name + "=\"([^\"]*)\"").match(line).captured(1).toDouble();
  }

  QTcpSocket socket;
};

}  // namespace gazemap::test
