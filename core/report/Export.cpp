#include "core/report/Export.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/report/Contents.h"
#include "core/report/Markup.h"

#include <QBuffer>
#include <QDir>
#include <QFileInfo>
#include <QFontMetrics>
#include <QImage>
#include <QLocale>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>

#include <set>

namespace warledger {
namespace {

Status checkPicture(const Report& report) {
    return report.picture ? Status() : fail(Text::tr("This report has no timeline, chart or map to save by itself."));
}

Result<QByteArray> pdfOf(const Pages& pages, const OnProgress& progress) {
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
    return buffer.data();
}

} // namespace

Status savePdf(const Pages& pages, const QString& path, const OnProgress& progress) {
    return pdfOf(pages, progress).and_then([&](const QByteArray& pdf) { return writeFile(path, pdf); });
}

Status addPdf(FileBatch& batch, const Report& report, const QString& path, Paper paper) {
    const Result<Pages> pages = Pages::of(report, paper);
    WL_TRY(pages);
    return pdfOf(*pages, {}).and_then([&](const QByteArray& pdf) { return batch.add(path, pdf); });
}

Status addHtml(FileBatch& batch, const Report& report, const QString& path) {
    return htmlOf(report).and_then([&](const QString& html) { return batch.add(path, html.toUtf8()); });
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
    FileBatch batch;
    WL_TRY(addMarkdown(batch, report, path, progress));
    return batch.commit();
}

Status addMarkdown(FileBatch& batch, const Report& report, const QString& path, const OnProgress& progress) {
    const QFileInfo file(path);
    const QString folder = file.completeBaseName() + "-pictures";
    const Result<Markdown> markdown = markdownOf(report, folder, progress);
    WL_TRY(markdown);
    WL_TRY(batch.add(path, markdown->text.toUtf8()));
    const QDir pictures(file.dir().filePath(folder));
    // Pictures left by an earlier export, perhaps of the GM's edition, must not travel with this one.
    static const QRegularExpression ours(R"(^picture-\d+\.svg$)");
    for (const QString& old : pictures.entryList(QDir::Files).filter(ours))
        batch.remove(pictures.filePath(old));
    if (!markdown->pictures.empty())
        WL_TRY(batch.addFolder(pictures.path()));
    for (const auto& [name, bytes] : markdown->pictures)
        WL_TRY(batch.add(pictures.filePath(name), bytes));
    return {};
}

QString fontWarning(const Report& report) {
    Report words = report;
    for (Block& block : words.blocks) {
        if (const auto* figure = std::get_if<block::Figure>(&block))
            block = block::Paragraph{figure->description};
        else if (auto* both = std::get_if<block::Illustrated>(&block))
            block = block::Columns{{{.parts = {both->text.begin(), both->text.end()}}}};
        else if (auto* cover = std::get_if<block::Cover>(&block))
            cover->arms.clear();
    }
    const QList<uint> text = markdownOf(words, {}).value_or(Markdown()).text.toUcs4();
    const QFontMetrics font(Ink::paper().font);
    QStringList missing;
    for (const char32_t letter : std::set<char32_t>(text.begin(), text.end())) {
        const bool isDrawn = QChar::isPrint(letter) || QChar::category(letter) == QChar::Other_PrivateUse;
        if (isDrawn && !QChar::isSpace(letter) && !QChar::isMark(letter) && !font.inFontUcs4(letter))
            missing << fill("%1 (U+%2)", QString::fromUcs4(&letter, 1),
                            QString::number(uint{letter}, 16).toUpper().rightJustified(4, '0'));
    }
    constexpr qsizetype mostListed = 6;
    if (missing.size() > mostListed)
        missing = missing.first(mostListed) << "…";
    return missing.isEmpty() ? QString()
                             : fill(Text::tr("No installed font has these letters, so the pages lack them: %1. Install "
                                             "a font that has them, or save the report as HTML."),
                                    missing.join(", "));
}

QImage imageOf(const block::Figure& figure, int width) {
    const int margin = width / 50;
    const Ink ink = Ink::paper(std::max(20, width / 76));
    const QSizeF size(width - 2 * margin, figure.height(ink, width - 2 * margin));
    QImage image(width, qCeil(size.height()) + 2 * margin, QImage::Format_RGB32);
    image.fill(ink.background);
    QPainter painter(&image);
    painter.translate(margin, margin);
    figure.paint(painter, ink, size);
    return image;
}

Status addPng(FileBatch& batch, const Report& report, const QString& path) {
    constexpr int width = 2000;
    WL_TRY(checkPicture(report));
    QBuffer buffer;
    if (!imageOf(*report.picture, width).save(&buffer, "PNG"))
        return fail(Text::tr("The picture is too large for a PNG file. Save it as SVG."));
    return batch.add(path, buffer.data());
}

Status addSvg(FileBatch& batch, const Report& report, const QString& path) {
    WL_TRY(checkPicture(report));
    return batch.add(path, svgOf(*report.picture));
}

Status savePng(const block::Figure& figure, const QString& path) {
    FileBatch batch;
    return addPng(batch, {.picture = figure}, path).and_then([&] { return batch.commit(); });
}

Status saveSvg(const block::Figure& figure, const QString& path) {
    return writeFile(path, svgOf(figure));
}

Report reportOf(const Battle& battle) {
    BattleView view = viewOf(battle, Audience::Gm);
    if (view.ending)
        addOdds(view, turningPoints(battle, {}, view.asKnown));
    return battleReport(view);
}

Status saveBattlePdf(const Battle& battle, const QString& path, Paper paper) {
    return savePdf(reportOf(battle), path, paper);
}

Paper usualPaper() {
    return QLocale::system().measurementSystem() == QLocale::ImperialUSSystem ||
                   QLocale::system().territory() == QLocale::Canada
               ? Paper::Letter
               : Paper::A4;
}

} // namespace warledger
