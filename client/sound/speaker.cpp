#include "client/sound/speaker.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <future>

#include <SDL_audio.h>
#include <SDL_hints.h>
#include <SDL_loadso.h>
#include <SDL_thread.h>
#include <fmt/core.h>

#include "shared/base/diagnostics.hpp"

namespace fracas {
namespace {

constexpr Uint16 device_buffer_length = 16 * block_length;  // 11 ms
constexpr std::chrono::seconds device_check_interval{1};
constexpr std::chrono::seconds longest_device_wait{4};

void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                       const char* /*format*/, ...) {}

// ALSA writes a screenful at each failure to open a device, and SDL has no switch for that.
void silence_alsa() {
  using SetHandler = int (*)(decltype(&ignore_alsa_error));
  void* alsa = SDL_LoadObject("libasound.so.2");
  void* set_handler = alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : nullptr;
  if (set_handler) reinterpret_cast<SetHandler>(set_handler)(ignore_alsa_error);
}

}  // namespace

class Speaker::Device {
 public:
  explicit Device(Mixer& mixer) : mixer_(&mixer) {}

  // The whole life of the keeper's thread.
  void keep_open() {
    check();
    first_try_.set();
    while (!unplugged_.is_set_within(device_check_interval)) check();
    SDL_AudioQuit();
    SDL_TLSCleanup();
    closed_.set();
  }

  bool is_open() const { return is_open_; }
  bool opens_at_once() { return first_try_.is_set_within(longest_device_wait) && is_open_; }

  // It lets go of the mixer in any case. Whether the device then closed in time.
  bool unplug() {
    {
      const std::scoped_lock lock{mutex_};
      mixer_ = nullptr;
    }
    unplugged_.set();
    return closed_.is_set_within(longest_device_wait);
  }

 private:
  class OneTimeFlag {
   public:
    void set() { promise_.set_value(); }
    bool is_set_within(std::chrono::seconds time) const {
      return future_.wait_for(time) == std::future_status::ready;
    }

   private:
    std::promise<void> promise_;
    std::future<void> future_ = promise_.get_future();
  };

  void check() {
    if (SDL_GetAudioDeviceStatus(id_) != SDL_AUDIO_PLAYING) is_open_ = open();
  }

  bool open() {
    // SDL_InitSubSystem would start the events too, which belong to the main thread and take over
    // SIGINT and SIGTERM. A driver that has worked is kept: another would take the card from a
    // sound server that is only restarting.
    if (!has_driver_ && SDL_AudioInit(nullptr) != 0) return false;
    SDL_CloseAudioDevice(id_);
    const SDL_AudioSpec format{.freq = mixer_rate,
                               .format = AUDIO_S16SYS,
                               .channels = 2,
                               .samples = device_buffer_length,
                               .callback = fill,
                               .userdata = this};
    // The system moves a stream that names no device, when the default changes or goes away.
    id_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    if (id_ == 0) return false;
    has_driver_ = true;
    if (const std::scoped_lock lock{mutex_}; mixer_) {
      diagnostic(Severity::debug, {}, "sound plays through {}", SDL_GetCurrentAudioDriver());
      mixer_->stop();  // what was started meanwhile is stale
    }
    SDL_PauseAudioDevice(id_, 0);
    return true;
  }

  static void fill(void* self, Uint8* bytes, int size) {
    const std::span samples{reinterpret_cast<std::int16_t*>(bytes),
                            static_cast<std::size_t>(size) / sizeof(std::int16_t)};
    std::ranges::fill(samples, 0);
    auto& device = *static_cast<Device*>(self);
    const std::scoped_lock lock{device.mutex_};
    if (device.mixer_) device.mixer_->mix(samples);
  }

  std::mutex mutex_;  // for the pointer below
  Mixer* mixer_;
  OneTimeFlag first_try_;
  OneTimeFlag unplugged_;
  OneTimeFlag closed_;
  std::atomic<bool> is_open_ = false;
  bool has_driver_ = false;
  SDL_AudioDeviceID id_ = 0;
};

Speaker::Speaker() : device_(std::make_shared<Device>(*this)) {
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Fracas");
  silence_alsa();
  keeper_ = std::thread{&Device::keep_open, device_};
  if (!device_->opens_at_once()) {
    fmt::print(stderr, "There is no audio device, so the game is silent.\n");
  }
}

Speaker::~Speaker() {
  if (device_->unplug()) {
    keeper_.join();
  } else {
    keeper_.detach();
  }
}

bool Speaker::has_device() const { return device_->is_open(); }

}  // namespace fracas
