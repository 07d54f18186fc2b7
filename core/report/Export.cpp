#include "core/report/Export.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/report/Markup.h"

#include <QBuffer>
#include <QDir>
#include <QFileInfo>
#include <QImage>
#include <QLocale>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>

namespace warledger {

Status savePdf(const Pages& pages, const QString& path, const OnProgress& progress) {
    // Qt's writer is silent about a file that it cannot write, so it writes to memory.
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter writer(&buffer);
        writer.setTitle(pages.title());
        writer.setCreator("Warledger");
        writer.setResolution(qRound(72 * pages::point));
        writer.setPageLayout({pageSizeOf(pages.paper()), QPageLayout::Portrait, QMarginsF()});
        WL_TRY(pages.print(writer, progress));
    }
    return writeFile(path, buffer.data());
}

Status savePdf(const Report& report, const QString& path, Paper paper, const OnProgress& progress) {
    const Result<Pages> pages = Pages::of(report, paper, partOf(progress, 0, 40));
    WL_TRY(pages);
    return savePdf(*pages, path, partOf(progress, 40, 100));
}

Status saveHtml(const Report& report, const QString& path, const OnProgress& progress) {
    const Result<QString> html = htmlOf(report, progress);
    WL_TRY(html);
    return writeFile(path, html->toUtf8());
}

Status saveMarkdown(const Report& report, const QString& path, const OnProgress& progress) {
    const QFileInfo file(path);
    const QString folder = file.completeBaseName() + "-pictures";
    const Result<Markdown> markdown = markdownOf(report, folder, progress);
    WL_TRY(markdown);
    WL_TRY(writeFile(path, markdown->text.toUtf8()));
    QDir pictures(file.dir().filePath(folder));
    // Pictures left by an earlier export, perhaps of the GM's edition, must not travel with this one.
    static const QRegularExpression ours(R"(^picture-\d+\.svg$)");
    for (const QString& old : pictures.entryList(QDir::Files).filter(ours))
        pictures.remove(old);
    if (!markdown->pictures.empty() && !pictures.mkpath("."))
        return fail(
            fill(Text::tr("The text is saved, but the folder “%1” for its pictures could not be made."), folder));
    for (const auto& [name, bytes] : markdown->pictures)
        WL_TRY(writeFile(pictures.filePath(name), bytes));
    return {};
}

Status savePng(const block::Figure& figure, const QString& path) {
    constexpr int width = 2000;
    constexpr int margin = 40;
    const Ink ink = Ink::paper(26);
    const QSizeF size(width - 2 * margin, figure.height(ink, width - 2 * margin));
    QImage image(width, qCeil(size.height()) + 2 * margin, QImage::Format_RGB32);
    image.fill(ink.background);
    {
        QPainter painter(&image);
        painter.translate(margin, margin);
        figure.paint(painter, ink, size);
    }
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        return fail(Text::tr("The picture is too large for a PNG file. Save it as SVG."));
    return writeFile(path, buffer.data());
}

Status saveSvg(const block::Figure& figure, const QString& path) {
    return writeFile(path, svgOf(figure));
}

Status saveBattlePdf(const Battle& battle, const QString& path, Paper paper) {
    BattleView view = viewOf(battle, Audience::Gm);
    if (view.ending)
        addOdds(view, turningPoints(battle));
    return savePdf(battleReport(view), path, paper);
}

Paper usualPaper() {
    return QLocale::system().measurementSystem() == QLocale::ImperialUSSystem ||
                   QLocale::system().territory() == QLocale::Canada
               ? Paper::Letter
               : Paper::A4;
}

} // namespace warledger
