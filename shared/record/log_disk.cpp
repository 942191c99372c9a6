#include "shared/record/log_disk.hpp"

#include <cassert>
#include <cctype>
#include <random>

#include <fmt/chrono.h>

#include "shared/record/disk_queue.hpp"
#include "shared/record/log_recorder.hpp"

namespace fracas {
namespace {

using Reason = logfile::Keyframe::Reason;

// How long a paused log waits before it tries the disk again.
constexpr Ticks retry_delay = std::chrono::seconds{1};

// Such as "20310405-183000-arena-5f3a9c01.fracaslog", with the time in UTC.
std::string file_name_for(const logfile::Header& header) {
  std::string room = header.room.substr(0, 32);
  std::ranges::replace_if(
      room, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return fmt::format("{:%Y%m%d-%H%M%S}-{}-{:08x}{}",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(header.started)), room,
                     std::random_device{}(), logfile::extension);
}

class QueuedRecorder final : public Recorder {
 public:
  QueuedRecorder(DiskQueue& queue, LogOrigin origin, std::optional<UnfinishedLog> unfinished)
      : queue_(queue), origin_(std::move(origin)), unfinished_(std::move(unfinished)) {}

  void begin(const SharedPack& pack, const World& world, const Outcomes& opening) override {
    open(pack, world);
    path_ = target_->path = queue_.folder() / file_name_for(target_->header);
    recorder_->keyframe(Reason::start, world, opening);
  }

  void resume(const SharedPack& pack, const World& world) override {
    assert(unfinished_);
    open(pack, world);
    path_ = target_->path = unfinished_->path;
    target_->resumed = std::move(unfinished_->index);
    unfinished_.reset();
    recorder_->keyframe(Reason::resume, world);
  }

  void record(std::span<const Event> events, const World& world,
              const Outcomes& outcomes) override {
    if (!target_->lost) {
      recorder_->step(events, world, outcomes);
    } else if (++waited_ >= retry_delay) {
      restart(world);
    }
  }

  void chat(std::string_view name, std::string_view text) override {
    if (recorder_) recorder_->chat(name, text);
  }

  void dress(const Appearances& appearances) override {
    appearances_ = appearances;
    if (recorder_) recorder_->dress(appearances);
  }

  void emote(PlayerId player, Emote emote) override {
    if (recorder_) recorder_->emote(player, emote);
  }

  void flush() override {
    if (recorder_) recorder_->flush();
  }

  void finish(const World& world) override { close(world, logfile::LogEnding::finished); }
  void suspend(const World& world) override { close(world, logfile::LogEnding::suspended); }
  std::filesystem::path path() const override { return path_; }

 private:
  void open(const SharedPack& pack, const World& world) {
    target_ = std::make_shared<LogTarget>();
    target_->header = header_for(origin_, *pack, world.match.map);
    target_->pack = pack;
    ending_.reset();
    recorder_.emplace(pack, [this](logfile::Block block) {
      if (!target_->lost || ending_) queue_.offer(target_, std::move(block), ending_);
    });
    recorder_->dress(appearances_);
  }

  void restart(const World& world) {
    recorder_->flush();  // drops the steps that followed the loss
    waited_ = {};
    target_->lost = false;
    recorder_->keyframe(Reason::after_gap, world);
  }

  void close(const World& world, logfile::LogEnding ending) {
    recorder_->flush();
    ending_ = ending;
    recorder_->keyframe(target_->lost ? Reason::after_gap : Reason::stop, world);
    recorder_.reset();
    target_.reset();
  }

  DiskQueue& queue_;
  LogOrigin origin_;
  std::optional<UnfinishedLog> unfinished_;
  std::filesystem::path path_;
  std::shared_ptr<LogTarget> target_;
  std::optional<LogRecorder> recorder_;
  std::optional<logfile::LogEnding> ending_;
  Ticks waited_{};
  Appearances appearances_;
};

}  // namespace

std::uint64_t free_bytes_in(const std::filesystem::path& folder) {
  // On an error this is the greatest number, and the write that follows tells the cause.
  std::error_code ignored;
  return std::filesystem::space(folder, ignored).available;
}

LogDisk::LogDisk(LogDiskSettings settings) {
  std::error_code ignored;  // the first write reports it
  std::filesystem::create_directories(settings.folder, ignored);
  logfile::remove_abandoned_drafts(settings.folder);
  queue_ = std::make_unique<DiskQueue>(std::move(settings));
}

LogDisk::~LogDisk() = default;

std::unique_ptr<Recorder> LogDisk::recorder(LogOrigin origin,
                                            std::optional<UnfinishedLog> unfinished) {
  return std::make_unique<QueuedRecorder>(*queue_, std::move(origin), std::move(unfinished));
}

LogDiskStats LogDisk::stats() const { return queue_->stats(); }

void LogDisk::drain() { queue_->drain(); }

}  // namespace fracas
