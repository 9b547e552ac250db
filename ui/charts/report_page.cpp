#include "ui/charts/report_page.h"

#include <QBuffer>
#include <QSvgGenerator>
#include <format>

#include "ui/charts/plot.h"
#include "ui/common/gaze_painter.h"

namespace gazemap::ui {
namespace {

constexpr std::string_view kHead = R"(<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>gazemap evaluation</title><style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1a2230; background: #fff; max-width: 1040px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.8em; font-size: 1.2em } h3 { font-size: 1em; margin-bottom: .3em } img { max-width: 100% }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .8em 0 }
th, td { padding: 4px 14px; text-align: right; border-bottom: 1px solid #d5dbe4 } tr > :first-child { text-align: left }
</style>)";

std::string escaped(const std::string& text) { return QString::fromStdString(text).toHtmlEscaped().toStdString(); }

std::string image_tag(const char* type, const QByteArray& bytes, int width, const std::string& description) {
  return std::format(R"(<img width="{}" alt="{}" src="data:image/{};base64,{}"> )", width, escaped(description), type,
                     bytes.toBase64().toStdString());
}

std::string figure(const Plot& plot, QSize size = {500, 340}) {
  QBuffer buffer;
  QSvgGenerator svg;
  svg.setOutputDevice(&buffer);
  svg.setViewBox(QRect({}, size));
  QPainter painter(&svg);
  plot.paint(painter, QRect({}, size), Theme::light());
  painter.end();
  return image_tag("svg+xml", buffer.data(), size.width(), (plot.y_title + " against " + plot.x_title).toStdString());
}

std::string figure(const ExampleMap& example) {
  QImage picture(500, 312, QImage::Format_RGB32);
  picture.fill(Qt::white);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  const ScreenFrame frame(example.gaze.map.screen_px, picture.rect());
  painter.fillRect(frame.rect, Theme::light().window);
  paint_gaze(painter, frame, example.gaze, Theme::light(), false);
  paint_target(painter, frame.map(example.target_px), 11, kTrueTargetColour);
  QBuffer buffer;
  picture.save(&buffer, "PNG");
  return image_tag("png", buffer.data(), 250, "A gaze map and its true target");
}

std::string row_of(const char* tag, const std::vector<std::string>& cells) {
  std::string row = "<tr>";
  for (const std::string& cell : cells) row += std::format("<{0}>{1}</{0}>", tag, escaped(cell));
  return row + "</tr>\n";
}

std::string degrees_text(const Json& value) { return std::format("{:.2f}°", value.get<double>()); }

std::string summary_table(const Json& models) {
  std::string table = "<table>" + row_of("th", {"", "Mean", "Median", "95th percentile", "FLOPS"});
  for (const Json& model : models) {
    table += row_of("td", {model["name"], degrees_text(model["mean_deg"]), degrees_text(model["median_deg"]),
                           degrees_text(model["p95_deg"]), std::format("{:.2f}M", model["flops"].get<double>() / 1e6)});
  }
  return table + "</table>";
}

/// A row for each group, and a column for each model.
std::string group_table(const Json& models, const char* groups, const std::string& heading,
                        const std::function<std::string(const Json&)>& name_of) {
  std::vector<std::string> cells{heading, "Samples"};
  for (const Json& model : models) cells.push_back(model["name"]);
  std::string table = "<table>" + row_of("th", cells);
  for (size_t i = 0; i < models[0][groups].size(); ++i) {
    cells = {name_of(models[0][groups][i]), models[0][groups][i]["samples"].dump()};
    for (const Json& model : models) {
      const Json& group = model[groups][i];
      cells.push_back(std::format("{} / {} / {}", degrees_text(group["mean_deg"]), degrees_text(group["median_deg"]),
                                  degrees_text(group["p95_deg"])));
    }
    table += row_of("td", cells);
  }
  return table + "</table>";
}

Plot::Series series_for(const Json& models, size_t number, Plot::Style style) {
  return {QString::fromStdString(models[number]["name"]), style, series_colour(number)};
}

std::string scatter_figures(const Json& models) {
  const double reach_deg =
      1.4 * std::ranges::max(models, {}, [](const Json& model) { return model["p95_deg"].get<double>(); })["p95_deg"]
                .get<double>() +
      1;
  std::string figures;
  for (size_t i = 0; i < models.size(); ++i) {
    Plot plot{"Error to the right (°)",
              "Error upwards (°)",
              {series_for(models, i, Plot::Style::kCloud)},
              QRectF(-reach_deg, -reach_deg, 2 * reach_deg, 2 * reach_deg)};
    for (const Json& point : models[i]["scatter_deg"])
      plot.series[0].points.emplaceBack(point[0].get<double>(), point[1].get<double>());
    figures += figure(plot, {406, 400});
  }
  return figures;
}

std::string region_figures(const Json& models) {
  Plot by_area{"Mean area of the region (cm²)", "Targets inside (%)"};
  Plot by_share{"Nominal share (%)",
                "Targets inside (%)",
                {{"true", Plot::Style::kDashes, Qt::gray, {{0, 0}, {100, 100}}}},
                QRectF(0, 0, 100, 100)};
  std::string table = "<table>" + row_of("th", {"", "Region", "Targets inside", "Mean area"});
  double largest_cm2 = 1;
  for (size_t i = 0; i < models.size(); ++i) {
    for (Plot* plot : {&by_area, &by_share}) plot->series.push_back(series_for(models, i, Plot::Style::kLine));
    for (const Json& region : models[i]["regions"]) {
      const double nominal = 100 * region["nominal"].get<double>();
      const double inside = 100 * region["coverage"].get<double>();
      const double area_cm2 = region["area_cm2"];
      largest_cm2 = std::max(largest_cm2, area_cm2);
      by_area.series.back().points.emplaceBack(area_cm2, inside);
      by_share.series.back().points.emplaceBack(nominal, inside);
      if (std::lround(nominal) != 75 && std::lround(nominal) != 95) continue;
      table += row_of("td", {models[i]["name"], std::format("{:.0f}%", nominal), std::format("{:.1f}%", inside),
                             std::format("{:.0f} cm²", area_cm2)});
    }
  }
  by_area.range = QRectF(0, 0, 1.03 * largest_cm2, 100);
  return figure(by_area) + figure(by_share) + table + "</table>";
}

std::string introduction(const Json& report) {
  const Json& first = report["models"][0];
  const size_t rendered = report["rendered_samples"];
  return std::format(
      "<h1>Evaluation of {}</h1><p>{} samples of {} participants{}. {}Nobody was calibrated.</p>",
      escaped(report["dataset"]), first["samples"].dump(), first["participants"].size(),
      rendered == 0 ? "" : std::format("; {} of the samples show synthetic faces", rendered),
      report["folds"].size() == 1
          ? ""
          : std::format("They form {} folds, and each is tested by networks that were trained on the others. ",
                        report["folds"].size()));
}

}  // namespace

std::string t_test_sentence(const Json& test) {
  return std::format("{} has a lower mean error than {}? One-tailed paired t({}) = {:.2f}, p = {:.2g}",
                     test["lower"].get<std::string>(), test["higher"].get<std::string>(),
                     test["degrees_of_freedom"].get<int>(), test["t"].get<double>(), test["p"].get<double>());
}

std::string report_page(const Evaluation& evaluation) {
  const Json& models = evaluation.report["models"];
  std::string page = std::string(kHead) + introduction(evaluation.report);
  page += "<h2>Angular error</h2><p>Each figure is taken per participant, then averaged.</p>" + summary_table(models);
  for (const Json& test : evaluation.report["t_tests"]) page += "<p>" + escaped(t_test_sentence(test)) + "</p>";
  page += "<h2>Where the errors fall</h2>" + scatter_figures(models);
  page +=
      "<h2>Confidence regions</h2><p>As gazemap shows them to an uncalibrated person, for targets on the screen.</p>" +
      region_figures(models);
  page +=
      "<h2>Example maps</h2><p>The whole screen, with the true target in pink. The samples are evenly spaced, not "
      "picked.</p>";
  for (size_t i = 0; i < models.size(); ++i) {
    page += "<h3>" + escaped(models[i]["name"]) + "</h3>";
    for (const ExampleMap& example : evaluation.examples.at(i)) page += figure(example);
  }
  const auto centimetres = [](const Json& group) {
    return group["distance_cm"] == 0 ? "own" : std::format("{:g} cm", group["distance_cm"].get<double>());
  };
  page += "<h2>By condition</h2><p>Mean / median / 95th percentile, over samples.</p>";
  page += group_table(models, "by_head_condition", "Head", [](const Json& group) {
    const std::string head = group["head"];
    return head.empty() ? "unknown" : head;
  });
  page += group_table(models, "by_asked_distance", "Distance asked for", centimetres);
  page += group_table(models, "by_distance", "Distance measured", centimetres);
  page += "<h2>By participant</h2>" +
          group_table(models, "participants", "ID", [](const Json& group) { return group["id"].get<std::string>(); });
  return page + "</html>\n";
}

}  // namespace gazemap::ui
