#include <atomic>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <httplib.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include "server/ops/monitor/metrics.hpp"
#include "server/service/diagnostics_output.hpp"
#include "server/service/metrics_endpoint.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

class Diagnostics : public testing::Test {
 protected:
  void SetUp() override {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>(
        "test", std::make_shared<spdlog::sinks::ostream_sink_mt>(lines_)));
    style_diagnostics(DiagnosticsFormat::text, Severity::info);
  }
  void TearDown() override { spdlog::set_default_logger(usual_); }

  std::string written() const { return lines_.str(); }
  std::ptrdiff_t line_count() const { return std::ranges::count(written(), '\n'); }

 private:
  std::shared_ptr<spdlog::logger> usual_ = spdlog::default_logger();
  std::ostringstream lines_;
};

TEST_F(Diagnostics, NameOrChatCanForgeNeitherLineNorField) {
  diagnostic(Severity::info, {.room = "arena", .player = "a\": \x1f\n"}, "said {}",
             "\x1b[2J\r\n\xff");
  EXPECT_EQ(line_count(), 1);
  EXPECT_THAT(written(),
              EndsWith(R"(Z info    [arena] "a\": \\u001f\\u000a": said \u001b[2J\u000d\u000a\xff)"
                       "\n"));
}

TEST_F(Diagnostics, JsonLineHasRoomAndPlayerAsFields) {
  style_diagnostics(DiagnosticsFormat::json, Severity::warning);
  diagnostic(Severity::info, {}, "too slight");
  diagnostic(Severity::warning, {.room = "竞技场", .player = R"(","level":")"}, "left");
  EXPECT_EQ(line_count(), 1);
  EXPECT_THAT(
      written(),
      EndsWith(
          R"(Z","level":"warning","room":"竞技场","player":"\",\"level\":\"","message":"left"})"
          "\n"));
}

TEST_F(Diagnostics, StrangerCannotFloodIt) {
  for (int i = 0; i < 1000; ++i) diagnostic_rarely(Severity::warning, {}, "bad packet {}", i);
  EXPECT_THAT(written(), HasSubstr("bad packet 0\n"));
  EXPECT_LT(line_count(), 10);
}

TEST(Metrics, HistogramIsCumulativeAndRoomNamesAreEscaped) {
  Measurements measurements{.rooms = {{.name = "a\"b", .people = 3}}};
  measurements.host.ticks.buckets.front() = 2;
  measurements.host.ticks.buckets.back() = 1;
  measurements.host.streams.refusals[RefusalReason::banned] = 4;
  const std::string text = metrics_text(measurements);
  EXPECT_THAT(text, HasSubstr("fracas_tick_seconds_bucket{le=\"0.25\"} 2\n"));
  EXPECT_THAT(text, HasSubstr("fracas_tick_seconds_bucket{le=\"+Inf\"} 3\n"));
  EXPECT_THAT(text, HasSubstr(R"(fracas_players{room="a\"b"} 3)"));
  EXPECT_THAT(text, HasSubstr(R"(fracas_refusals_total{reason="banned"} 4)"));
}

TEST(Metrics, AlertsAndDashboardUseOnlyMetricsThatExist) {
  const std::string served = metrics_text({.rooms = {{.name = "arena"}}});
  for (const char* file : {"alerts.yaml", "dashboard.json"}) {
    const std::string text = bytes_of(source_folder() / "deploy/prometheus" / file);
    int names = 0;
    for (std::size_t at = 0; (at = text.find("fracas_", at)) != std::string::npos; ++names) {
      const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at);
      const std::string name = '\n' + text.substr(at, end - at);
      EXPECT_THAT(served, testing::AnyOf(HasSubstr(name + ' '), HasSubstr(name + '{'))) << file;
      at = end;
    }
    EXPECT_GT(names, 0);
  }
}

TEST(MetricsEndpoint, HealthFailsWhileTicksStall) {
  std::atomic<Duration> overdue{};
  MetricsEndpoint endpoint{[] { return metrics_text({}); },
                           [&] { return health_of({.ticks = {.overdue = overdue}}); }};
  httplib::Client client{"127.0.0.1", endpoint.listen("127.0.0.1", 0).value()};
  const auto status_of = [&](const char* path) {
    const auto response = client.Get(path);
    return response ? response->status : 0;
  };
  EXPECT_EQ(status_of("/healthz"), 200);
  overdue = longest_healthy_stall;
  EXPECT_EQ(status_of("/healthz"), 503);
  EXPECT_EQ(status_of("/metrics"), 200);
  EXPECT_EQ(status_of("/other"), 404);
}

TEST(MetricsEndpoint, TakenPortIsRefusedWithTheReason) {
  MetricsEndpoint first{{}, {}};
  const auto second =
      MetricsEndpoint{{}, {}}.listen("127.0.0.1", first.listen("127.0.0.1", 0).value());
  ASSERT_FALSE(second);
  EXPECT_THAT(second.error().message, HasSubstr("Address already in use"));
}

}  // namespace
}  // namespace fracas
