#include "core/report/pages/Lines.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <numeric>

namespace warledger::pages {

namespace {

constexpr double padding = 3 * point;

class TableSetter {
public:
    TableSetter(const block::Table& table, const Room& room)
        : m_table(table), m_room(room), m_type{.points = (room.book ? 8.2 : 7.6) * room.typeScale, .serif = room.book} {
        const double smallest = 0.8 * m_type.points;
        for (shareWidth(); m_type.points > smallest && breaksAWord(); shareWidth())
            m_type.points *= 0.96;
    }

    Strips strips() const {
        block::Row titles;
        for (const block::Column& column : m_table.columns)
            titles.cells << column.title;
        const auto header = std::make_shared<const Strip>(stacked(row(titles, true)));
        Strips all;
        append(all, {*header}, 4 * point);
        all.front().keepWithNext = true;
        for (const block::Row& each : m_table.rows) {
            if (each.style == block::RowStyle::Total)
                all.back().keepWithNext = true;
            for (Strip& strip : row(each, false)) {
                strip.header = header;
                strip.keepWithNext = each.style == block::RowStyle::Band;
                all.push_back(std::move(strip));
            }
        }
        all.back().keepWithNext = false;
        return all;
    }

private:
    /// Words keep their distance from the figures to their left.
    double indentOf(std::size_t column) const {
        if (column == 0)
            return m_hasEmblems ? m_type.pitch() + padding : 0;
        return m_table.columns[column - 1].numeric && !m_table.columns[column].numeric ? 10 * point : 0;
    }

    double wantedWidth(qsizetype column) const {
        Type strong = m_type;
        strong.bold = true;
        const QFontMetricsF plain(m_type.font());
        const QFontMetricsF bold(strong.font());
        double widest = bold.horizontalAdvance(m_table.columns[static_cast<std::size_t>(column)].title);
        for (const block::Row& each : m_table.rows) {
            if (each.style != block::RowStyle::Band)
                widest = std::max(
                    widest,
                    (each.style == block::RowStyle::Total ? bold : plain).horizontalAdvance(each.cells.value(column)));
        }
        return widest + indentOf(static_cast<std::size_t>(column)) + 2 * padding + 2 * point;
    }

    /// Whether a column is too narrow for a title of one word.
    bool breaksAWord() const {
        Type strong = m_type;
        strong.bold = true;
        const QFontMetricsF bold(strong.font());
        for (std::size_t column = 0; column < m_widths.size(); ++column) {
            const QString& title = m_table.columns[column].title;
            if (!title.contains(' ') &&
                bold.horizontalAdvance(title) > m_widths[column] - indentOf(column) - 2 * padding)
                return true;
        }
        return false;
    }

    /// Narrow columns get what they want, and the wide ones wrap in equal shares of the rest.
    void shareWidth() {
        m_widths.clear();
        std::vector<std::size_t> loose;
        double left = m_room.width;
        for (const block::Column& column : m_table.columns) {
            if (column.share <= 0)
                loose.push_back(m_widths.size());
            left -= column.share * m_room.width;
            m_widths.push_back(column.share > 0 ? column.share * m_room.width : wantedWidth(std::ssize(m_widths)));
        }
        std::ranges::sort(loose, {}, [this](std::size_t column) { return m_widths[column]; });
        for (std::size_t done = 0; done < loose.size(); ++done) {
            double& width = m_widths[loose[done]];
            width = std::min(width, left / static_cast<double>(loose.size() - done));
            left -= width;
        }
        // Figures get some air, and the words the remainder.
        const auto isWords = [this](std::size_t column) { return !m_table.columns[column].numeric; };
        const double air = std::min(left / static_cast<double>(loose.size() + 1), 24 * point);
        const auto wordy = static_cast<double>(std::ranges::count_if(loose, isWords));
        const double rest = left - air * (static_cast<double>(loose.size()) - wordy);
        for (const std::size_t column : loose)
            m_widths[column] += isWords(column) ? rest / wordy : air;
    }

    /// One strip, unless a cell holds so much that no page could.
    Strips row(const block::Row& row, bool titles) const {
        const bool band = row.style == block::RowStyle::Band;
        const std::vector<double> widths = band ? std::vector{m_room.width} : m_widths;
        // A band has room for a face.
        const double face = band && !row.emblem.isEmpty() ? 26 * point : 0;
        const auto indent = [&](std::size_t column) {
            return band ? face + (face > 0 ? padding : 0) : indentOf(column);
        };
        std::vector<Strips> cells;
        std::size_t slices = 1;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            Type type = m_type;
            type.bold = titles || row.style != block::RowStyle::Plain;
            if (titles)
                type.colour = m_ink.muted;
            if (!band && m_table.columns[column].numeric)
                type.align = m_table.form ? Qt::AlignHCenter : Qt::AlignRight;
            const QString text = row.cells.value(static_cast<qsizetype>(column));
            cells.push_back(
                brokenAt(m_room.height * 0.8, linesOf(text, type, widths[column] - indent(column) - 2 * padding)));
            slices = std::max(slices, cells.back().size());
        }
        Strips strips;
        for (std::size_t slice = 0; slice < slices; ++slice) {
            Strips parts;
            for (const Strips& cell : cells)
                parts.push_back(slice < cell.size() ? beside({}, cell[slice], indent(parts.size())) : Strip());
            if (slice == 0 && !row.emblem.isEmpty())
                parts.front() = beside(emblemStrip(row.emblem, band ? face : m_type.pitch()), parts.front(), 0);
            strips.push_back(ruled(std::move(parts), widths, band, titles));
        }
        return strips;
    }

    Strip ruled(Strips cells, const std::vector<double>& widths, bool band, bool titles) const {
        const bool form = m_table.form;
        const double margin = (form && !band && !titles ? 3.4 : form ? 2.5 : 1.1) * point;
        const double height = std::max(m_type.pitch(), std::ranges::max(cells, {}, &Strip::height).height) + 2 * margin;
        const QColor line = form || titles ? m_ink.muted : m_ink.rule;
        const QColor shade = band ? m_ink.tint(m_ink.text, 0.08) : QColor();
        const auto at = [=, parts = std::make_shared<const Strips>(std::move(cells)),
                         whole = m_room.width](double tall) {
            return [=](QPainter& painter) {
                constexpr double hair = 0.4 * point;
                if (shade.isValid())
                    painter.fillRect(QRectF(0, 0, whole, tall), shade);
                painter.fillRect(QRectF(0, tall - hair, whole, hair), line);
                if (form) {
                    painter.fillRect(QRectF(0, -hair, whole, hair), line);
                    painter.fillRect(QRectF(whole - hair, 0, hair, tall), line);
                }
                double x = 0;
                for (std::size_t column = 0; column < parts->size(); x += widths[column++]) {
                    if (form)
                        painter.fillRect(QRectF(x, 0, hair, tall), line);
                    (*parts)[column].paintAt(painter, {x + padding, margin});
                }
            };
        };
        return {
            .height = height, .paint = at(height), .grow = form && !band && !titles ? 26 * point : 0, .resized = at};
    }

    const block::Table& m_table;
    Room m_room;
    Type m_type;
    Ink m_ink = inkOf(8);
    bool m_hasEmblems = std::ranges::any_of(m_table.rows, [](const block::Row& each) {
        return each.style != block::RowStyle::Band && !each.emblem.isEmpty();
    });
    std::vector<double> m_widths;
};

} // namespace

Strips tableStrips(const block::Table& table, const Room& room) {
    return table.rows.empty() ? Strips() : TableSetter(table, room).strips();
}

} // namespace warledger::pages
