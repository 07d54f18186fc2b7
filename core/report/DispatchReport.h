#pragma once

#include "core/base/FileBatch.h"
#include "core/report/Report.h"
#include "core/view/Dispatch.h"
#include <QImage>

namespace warledger {

constexpr int chatPictureWidth = 1200; ///< pixels

/// What the commander knows of their surroundings. Nothing where no place is on the map. `image` may be null.
std::optional<block::Figure> dispatchFigure(const DispatchView& dispatch, const QImage& image);
Report dispatchReport(const DispatchView& dispatch, const QImage& image);
/// Adds a text file for each, and a picture where it has one, named after the dispatch.
Status addDispatches(FileBatch& batch, const QString& folder, const std::vector<DispatchView>& dispatches,
                     const QImage& image);

} // namespace warledger
