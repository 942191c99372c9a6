#include "server/service/metric_families.hpp"

#include <ctime>

#include <prometheus/text_serializer.h>

#include "shared/platform/process.hpp"

namespace fracas {

prometheus::MetricFamily& add_family(MetricFamilies& families, const std::string& name,
                                     std::string help) {
  using enum prometheus::MetricType;
  return families.emplace_back(
      prometheus::MetricFamily{name, std::move(help), name.ends_with("_total") ? Counter : Gauge});
}

std::string metrics_page(MetricFamilies families) {
  add_metric(families, "process_cpu_seconds_total",
             static_cast<double>(std::clock()) / CLOCKS_PER_SEC, "CPU time over all threads");
  add_metric(families, "process_resident_memory_bytes", resident_bytes(), "Memory in use");
  return prometheus::TextSerializer{}.Serialize(families);
}

}  // namespace fracas
