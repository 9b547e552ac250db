#pragma once

#include <QObject>
#include <QThreadPool>
#include <functional>

namespace gazemap::ui {

/// Slow work, off the UI thread and one job at a time. Only the newest counts: a waiting job is dropped, and so is the
/// result of a running one. The destructor waits for the one that runs.
class Background : public QObject {
 public:
  Background() { pool_.setMaxThreadCount(1); }
  ~Background() override { cancel(); }
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;

  void cancel() {
    ++newest_;
    pool_.clear();
  }

  /// `done` gets the job's result on the UI thread, or `failed` its error.
  template <typename Job, typename Done>
  void start(Job job, Done done, std::function<void(const QString&)> failed) {
    cancel();
    pool_.start([this, number = newest_, job = std::move(job), done = std::move(done), failed = std::move(failed)] {
      std::function<void()> finish;
      try {
        finish = [done, result = std::make_shared<decltype(job())>(job())] { done(std::move(*result)); };
      } catch (const std::exception& error) {
        finish = std::bind_front(failed, QString::fromUtf8(error.what()));
      }
      const auto deliver = [this, number, finish] {
        if (number == newest_) finish();
      };
      QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
    });
  }

 private:
  int newest_ = 0;
  QThreadPool pool_;
};

}  // namespace gazemap::ui
