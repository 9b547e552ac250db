#pragma once

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>

#include "core/base/document.h"

// How OpenCV's small types appear in JSON and CBOR.
namespace nlohmann {

template <typename Value, int Rows, int Columns>
struct adl_serializer<cv::Matx<Value, Rows, Columns>> {
  static void to_json(json& out, const cv::Matx<Value, Rows, Columns>& matrix) { out = matrix.val; }
  static void from_json(const json& in, cv::Matx<Value, Rows, Columns>& matrix) { in.get_to(matrix.val); }
};

template <typename Value, int Size>
struct adl_serializer<cv::Vec<Value, Size>> : adl_serializer<cv::Matx<Value, Size, 1>> {};

template <typename Value>
struct adl_serializer<cv::Point_<Value>> {
  static void to_json(json& out, const cv::Point_<Value>& point) { out = {point.x, point.y}; }
  static void from_json(const json& in, cv::Point_<Value>& point) {
    point = {in.at(0).get<Value>(), in.at(1).get<Value>()};
  }
};

template <typename Value>
struct adl_serializer<cv::Size_<Value>> {
  static void to_json(json& out, const cv::Size_<Value>& size) { out = {size.width, size.height}; }
  static void from_json(const json& in, cv::Size_<Value>& size) { size = in.get<cv::Point_<Value>>(); }
};

}  // namespace nlohmann
