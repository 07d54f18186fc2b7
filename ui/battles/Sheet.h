#pragma once

#include <QTableWidget>

#include <optional>
#include <vector>

namespace warledger {

/// A short table inside a form. It is as tall as its rows, up to a dozen, and is updated in place so that the current
/// cell and the keyboard stay where they are.
class Sheet : public QTableWidget {
    Q_OBJECT

public:
    struct Cell {
        QString text;
        bool editable = false;
        std::optional<bool> ticked;
        bool muted = false;
        QString tip;
    };
    using Row = std::vector<Cell>;

    /// The first column holds names and takes the spare width; the others hold figures.
    explicit Sheet(const QStringList& headings, QWidget* parent = nullptr);

    void setRows(const std::vector<Row>& rows);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    // The receiver ends with setRows(), which also puts a refused edit back.
    void typed(int row, int column, const QString& text);
    void ticked(int row, int column, bool on);

private:
    void report(QTableWidgetItem* item);

    std::vector<Row> m_rows;
    bool m_filling = false;
};

} // namespace warledger
