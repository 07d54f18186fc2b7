#pragma once

#include "core/exchange/roster/Roster.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace warledger {

/// Lets the GM choose how a source is read: its sheet or encoding, its conventions, and what each column means.
class ReadingPanel : public QWidget {
    Q_OBJECT
public:
    explicit ReadingPanel(QWidget* parent = nullptr);

    /// Forgets the GM's choices, for a new source. Only a file has an encoding.
    void restart(bool hasEncoding);
    /// Shows what was guessed. Columns keep the GM's choices while the headings are the same.
    void showReading(const SourceSheet& sheet, const RosterImport& roster);

    QString encoding() const;
    /// The name is empty until the GM chooses a sheet.
    const QString& sheetName() const { return m_sheetName; }
    /// The options' `fields` hold only for a sheet that has these headings().
    ImportOptions options() const;
    const QStringList& headings() const { return m_headings; }

signals:
    /// The sheet or encoding has changed, so the file must be read again.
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
