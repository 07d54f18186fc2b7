#include "core/report/DispatchReport.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/report/Export.h"
#include "core/report/MapFigure.h"
#include "core/report/drawing/FramedMap.h"
#include <QBuffer>
#include <QDir>

namespace warledger {

std::optional<block::Figure> dispatchFigure(const DispatchView& dispatch, const QImage& image) {
    if (dispatch.map.places.empty())
        return std::nullopt;
    block::Figure figure =
        mapFigure(dispatch.map, image,
                  partAround(dispatch.map, QList(dispatch.surroundings.begin(), dispatch.surroundings.end())));
    figure.description = fill(Text::tr("Map of what is known on %1"), dispatch.map.date);
    return figure;
}

Report dispatchReport(const DispatchView& dispatch, const QImage& image) {
    Report report{dispatch.title, {}, {block::Heading{1, dispatch.title}}, dispatchFigure(dispatch, image)};
    for (const DispatchView::Section& section : dispatch.sections) {
        report.blocks.emplace_back(block::Heading{3, section.title});
        for (const DispatchView::Line& line : section.lines)
            report.blocks.emplace_back(block::Paragraph{line.text});
    }
    if (report.picture)
        report.blocks.emplace_back(*report.picture);
    return report;
}

Status addDispatches(FileBatch& batch, const QString& folder, const std::vector<DispatchView>& dispatches,
                     const QImage& image) {
    QStringList taken;
    for (const DispatchView& dispatch : dispatches) {
        taken << unusedName(fileNameFor(dispatch.title, {}).chopped(1), taken);
        const QString path = QDir(folder).filePath(taken.last());
        WL_TRY(batch.add(path + ".txt", (dispatch.text() + '\n').toUtf8()));
        if (const std::optional<block::Figure> figure = dispatchFigure(dispatch, image)) {
            QBuffer png;
            imageOf(*figure, chatPictureWidth).save(&png, "PNG");
            WL_TRY(batch.add(path + ".png", png.data()));
        }
    }
    return {};
}

} // namespace warledger
