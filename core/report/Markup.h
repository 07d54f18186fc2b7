#pragma once

#include "core/base/Result.h"
#include "core/report/Report.h"

#include <QByteArray>

namespace warledger {

/// A figure for a white page, `width` pixels across.
QByteArray svgOf(const block::Figure& figure, int width = 900, const QColor& ground = Qt::white);

/// One page that needs no other file.
Result<QString> htmlOf(const Report& report, const OnProgress& progress = {});

struct Markdown {
    QString text;
    std::vector<std::pair<QString, QByteArray>> pictures; ///< each file's name in the folder, and its contents
};
/// `folder` is where the text looks for its pictures, relative to itself.
Result<Markdown> markdownOf(const Report& report, const QString& folder, const OnProgress& progress = {});

} // namespace warledger
