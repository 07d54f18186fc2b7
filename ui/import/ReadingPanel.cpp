#include "ui/import/ReadingPanel.h"

#include "core/base/Cut.h"
#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/Panels.h"

#include <QComboBox>
#include <QFormLayout>
#include <QScrollArea>
#include <QVBoxLayout>
#include <QWheelEvent>

#include <algorithm>

namespace warledger {
namespace {

/// The wheel scrolls the list of columns, and never remaps one in passing.
class Choice : public QComboBox {
public:
    Choice(const QStringList& items, const QString& objectName, const QString& accessibleName) {
        addItems(items);
        setFocusPolicy(Qt::StrongFocus);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMinimumContentsLength(11);
        named(this, objectName, accessibleName);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

ReadingPanel::ReadingPanel(QWidget* parent) : QWidget(parent) {
    m_sheet = new Choice({}, "importSheet", tr("The workbook’s sheet"));
    m_encoding = new Choice(importEncodings(), "importEncoding", tr("Text encoding"));
    m_rowsAre = new Choice({tr("As found"), tr("Troops"), tr("Heroes")}, "importRowsAre", tr("What the rows are"));
    m_armour = new Choice({tr("Ascending"), tr("Descending"), tr("Up from 0")}, "importArmour",
                          tr("Armour class in the source"));
    m_armour->setToolTip(
        tr("For an AC that the source does not explain. The unarmoured have 10 in ascending AC, 9 or 10 in "
           "descending AC, and 0 in games such as ACKS."));
    m_morale = new Choice({tr("2d6"), tr("2d10")}, "importMorale", tr("Morale in the source"));
    m_morale->setToolTip(
        tr("Second-edition morale is rolled on 2d10. It becomes the score with the nearest chance of passing on 2d6."));
    m_abilities = new Choice({tr("Old school"), tr("Fifth edition")}, "importAbilities", tr("Ability scores"));
    m_abilities->setToolTip(tr("How scores turn into modifiers."));
    m_form = new QFormLayout;
    m_form->addRow(tr("Sheet"), m_sheet);
    m_form->addRow(tr("Encoding"), m_encoding);
    m_form->addRow(tr("Rows are"), m_rowsAre);
    m_form->addRow(tr("AC is"), m_armour);
    m_form->addRow(tr("Morale is on"), m_morale);
    m_form->addRow(tr("Abilities"), m_abilities);

    auto* columns = new QWidget;
    m_columnForm = new QFormLayout(columns);
    m_columnForm->setContentsMargins(0, 0, theme::em(0.3), 0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(new PlainLabel(tr("How it is read"), TextRole::Strong));
    layout->addLayout(m_form);
    layout->addSpacing(theme::em(0.5));
    layout->addWidget(new PlainLabel(tr("What each column means"), TextRole::Strong));
    layout->addWidget(
        m_noColumns = makeHint(tr(
            "The columns appear here once there is something to read, and you can give any of them another meaning.")));
    layout->addWidget(named(makeScrolling(columns), "importColumns", tr("What each column means")), 1);
    setFixedWidth(theme::em(20));

    connect(m_encoding, &QComboBox::activated, this, &ReadingPanel::sourceChanged);
    connect(m_sheet, &QComboBox::activated, this, [this] {
        m_sheetName = m_sheet->currentText();
        m_options = {};
        m_rowsAre->setCurrentIndex(0);
        showColumns({});
        emit sourceChanged();
    });
    connect(m_morale, &QComboBox::activated, this, [this](int index) {
        m_options.morale = static_cast<MoraleScale>(index);
        emit optionsChanged();
    });
    connect(m_rowsAre, &QComboBox::activated, this, [this](int index) {
        m_options.heroes = index == 0 ? std::nullopt : std::optional(index == 2);
        emit optionsChanged();
    });
    connect(m_armour, &QComboBox::activated, this, [this](int index) {
        m_options.armour = static_cast<ArmourScale>(index);
        emit optionsChanged();
    });
    connect(m_abilities, &QComboBox::activated, this, [this](int index) {
        m_options.abilities = static_cast<AbilityScale>(index);
        emit optionsChanged();
    });
    restart(false);
}

void ReadingPanel::restart(bool hasEncoding) {
    m_options = {};
    m_sheetName.clear();
    m_encoding->setCurrentIndex(0);
    m_encoding->setEnabled(hasEncoding);
    m_rowsAre->setCurrentIndex(0);
    showReading({}, {});
}

void ReadingPanel::showReading(const SourceSheet& sheet, const RosterImport& roster) {
    m_noColumns->setVisible(sheet.headings.isEmpty());
    m_sheet->clear();
    m_sheet->addItems(sheet.sheetNames);
    m_sheet->setCurrentText(sheet.sheetName);
    m_form->setRowVisible(m_sheet, !sheet.sheetNames.isEmpty());
    m_form->setRowVisible(m_encoding, sheet.sheetNames.isEmpty());
    m_form->setRowVisible(m_morale, roster.morale || m_options.morale);
    m_morale->setCurrentIndex(static_cast<int>(m_options.morale.value_or(roster.morale.value_or(MoraleScale::On2d6))));
    m_armour->setEnabled(roster.armour.has_value());
    m_armour->setCurrentIndex(static_cast<int>(roster.armour.value_or(ArmourScale::Ascending)));
    m_form->setRowVisible(m_abilities, roster.abilities.has_value());
    m_abilities->setCurrentIndex(static_cast<int>(roster.abilities.value_or(AbilityScale::OldSchool)));
    if (sheet.headings != m_headings)
        showColumns(sheet);
}

void ReadingPanel::showColumns(const SourceSheet& sheet) {
    m_headings = sheet.headings;
    m_options.fields.clear();
    m_columns.clear();
    while (m_columnForm->rowCount() > 0)
        m_columnForm->removeRow(0);
    QStringList meanings;
    for (qsizetype field = 0; field < enumKeys<ImportField>().size(); ++field)
        meanings.append(label(static_cast<ImportField>(field)));
    QWidget* previous = m_abilities;
    for (qsizetype column = 0; column < m_headings.size(); ++column) {
        QStringList samples;
        for (std::size_t row = 0; row < std::min<std::size_t>(sheet.rows.size(), 200) && samples.size() < 4; ++row)
            if (const QString cell = sheet.rows[row].cells.value(column); !cell.isEmpty())
                samples.append(cutTo(cell, 60));
        const QString& heading = m_headings[column];
        auto* choice = new Choice(meanings, fill("importColumn%1", column), fill(tr("Meaning of column %1"), heading));
        choice->setCurrentIndex(static_cast<int>(sheet.fields[column]));
        auto* name = new PlainLabel(fontMetrics().elidedText(heading, Qt::ElideRight, theme::em(7.5)));
        for (QWidget* widget : std::initializer_list<QWidget*>{name, choice})
            widget->setToolTip(toolTipText(heading + ":\n" + samples.join('\n')));
        m_columnForm->addRow(name, choice);
        setTabOrder(std::exchange(previous, choice), choice);
        connect(choice, &QComboBox::activated, this, [this, column] { remap(column); });
        m_columns.push_back(choice);
    }
}

void ReadingPanel::remap(std::size_t column) {
    m_options.fields.clear();
    for (QComboBox* choice : m_columns) {
        if (choice != m_columns[column] && choice->currentIndex() == m_columns[column]->currentIndex())
            choice->setCurrentIndex(static_cast<int>(ImportField::Ignored));
        m_options.fields.push_back(static_cast<ImportField>(choice->currentIndex()));
    }
    emit optionsChanged();
}

QString ReadingPanel::encoding() const {
    return m_encoding->currentText();
}

ImportOptions ReadingPanel::options() const {
    return m_options;
}

} // namespace warledger
