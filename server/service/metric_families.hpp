// Metrics as Prometheus reads them.
#pragma once

#include <string>
#include <vector>

#include <prometheus/metric_family.h>

namespace fracas {

using MetricLabels = std::vector<prometheus::ClientMetric::Label>;
using MetricFamilies = std::vector<prometheus::MetricFamily>;

// A name that ends in _total is a counter's.
prometheus::MetricFamily& add_family(MetricFamilies& families, const std::string& name,
                                     std::string help);

void add_sample(prometheus::MetricFamily& family, auto value, MetricLabels labels = {}) {
  prometheus::ClientMetric& sample = family.metric.emplace_back();
  sample.label = std::move(labels);
  sample.counter.value = sample.gauge.value = static_cast<double>(value);
}

void add_metric(MetricFamilies& families, const std::string& name, auto value, std::string help) {
  add_sample(add_family(families, name, std::move(help)), value);
}

// In the text format, with the process's own CPU time and memory.
[[nodiscard]] std::string metrics_page(MetricFamilies families);

}  // namespace fracas
