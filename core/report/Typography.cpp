#include "core/report/Typography.h"

#include "core/report/drawing/Sketch.h"
#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>

namespace warledger {

namespace {

struct QuoteCurler {
    template <class... Parts>
    void all(Parts&... parts) const {
        ((*this)(parts), ...);
    }
    template <class List>
    void each(List& list) const {
        for (auto& part : list)
            (*this)(part);
    }

    void operator()(QString& text) const { text = curled(text); }
    template <class... Parts>
    void operator()(std::variant<Parts...>& part) const {
        std::visit(*this, part);
    }
    template <class Other>
    void operator()(std::pair<QString, Other>& named) const {
        all(named.first);
    }
    void operator()(block::Heading& heading) const { all(heading.text, heading.detail); }
    void operator()(block::Paragraph& paragraph) const { all(paragraph.lead, paragraph.text); }
    void operator()(block::Column& column) const { all(column.title); }
    void operator()(block::Row& row) const { each(row.cells); }
    void operator()(block::Table& table) const {
        all(table.caption);
        each(table.columns);
        each(table.rows);
    }
    void operator()(block::Figure& figure) const {
        all(figure.description, figure.caption);
        figure.paint = [paint = figure.paint](QPainter& painter, Ink ink, QSizeF size) {
            ink.curlsQuotes = true;
            paint(painter, ink, size);
        };
    }
    void operator()(block::Illustrated& both) const {
        all(both.figure);
        each(both.text);
    }
    void operator()(block::Card& card) const { all(card.title, card.subtitle, card.text); }
    void operator()(block::Cards& cards) const { each(cards.cards); }
    void operator()(block::Panel& panel) const {
        all(panel.title);
        each(panel.parts);
    }
    void operator()(block::Pair& pair) const { all(pair.left, pair.right, pair.caption); }
    void operator()(block::Columns& columns) const { each(columns.panels); }
    void operator()(block::Cover& cover) const {
        all(cover.title);
        each(cover.lines);
        each(cover.arms);
    }
    void operator()(block::Contents::Entry& entry) const { all(entry.text, entry.detail); }
    void operator()(block::Contents& contents) const { each(contents.entries); }
    void operator()(block::PageBreak& /*pageBreak*/) const {}
};

} // namespace

QStringList bookFamilies() {
    static const QStringList families = [] {
        for (const QFileInfo& file :
             QDir(QCoreApplication::applicationDirPath() + "/fonts").entryInfoList({"Gentium*.ttf"}))
            QFontDatabase::addApplicationFont(file.filePath());
        return QStringList{"Gentium Book Plus", "Georgia", "Noto Serif", "DejaVu Serif"};
    }();
    return families;
}

void curlQuotes(Report& report) {
    QuoteCurler().all(report.title, report.edition);
    QuoteCurler().each(report.blocks);
}

} // namespace warledger
