#pragma once

#include "core/exchange/roster/Roster.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace warledger {

/// The GM's say in how a source is read: its sheet or encoding, its conventions, and what each column means.
class ReadingPanel : public QWidget {
    Q_OBJECT
public:
    explicit ReadingPanel(QWidget* parent = nullptr);

    /// For a new source: everything is guessed afresh. Only a file has an encoding.
    void restart(bool hasEncoding);
    /// Shows what was guessed. Columns keep the GM's choices while the headings are the same.
    void showReading(const SourceSheet& sheet, const RosterImport& roster);

    QString encoding() const;
    /// Empty until the GM chooses one.
    const QString& sheetName() const { return m_sheetName; }
    /// `fields` are for a sheet with headings().
    ImportOptions options() const;
    const QStringList& headings() const { return m_headings; }

signals:
    /// The source must be read again, and not only understood anew.
    void sourceChanged();
    void optionsChanged();

private:
    void showColumns(const SourceSheet& sheet);
    void remap(std::size_t column);

    QFormLayout* m_form;
    QComboBox* m_sheet;
    QComboBox* m_encoding;
    QComboBox* m_rowsAre;
    QComboBox* m_armour;
    QComboBox* m_morale;
    QComboBox* m_abilities;
    QWidget* m_noColumns;
    QFormLayout* m_columnForm;
    std::vector<QComboBox*> m_columns;
    QStringList m_headings;
    QString m_sheetName;
    ImportOptions m_options;
};

} // namespace warledger
