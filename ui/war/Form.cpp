#include "ui/war/Form.h"

#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Factions.h"
#include "core/campaign/war/Retirements.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Inputs.h"

#include <QFormLayout>
#include <QKeyEvent>

namespace warledger {
namespace {

/// Qt spends an Enter on accepting selected text as a completion, and the form would need a second one.
class TypableBox : public QComboBox {
protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            lineEdit()->deselect();
        QComboBox::keyPressEvent(event);
    }
};

QComboBox* makeTypable(const QString& placeholder) {
    auto* box = new TypableBox;
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->lineEdit()->setPlaceholderText(placeholder);
    return box;
}

} // namespace

Form::Form(Workspace& workspace, const QString& title, const QString& objectName, const QString& explanation)
    : QDialog(workspace.window()), m_workspace(workspace), m_campaign(workspace.campaign()),
      m_column(makeDialogLayout(this, title)), m_form(new QFormLayout),
      m_error(named(new ErrorLine(this), "formError", tr("Error"))) {
    setObjectName(objectName);
    m_column->addStrut(theme::em(36));
    m_column->setSizeConstraint(QLayout::SetFixedSize);
    if (!explanation.isEmpty())
        m_column->addWidget(makeHint(explanation));
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_column->addLayout(m_form);
}

void Form::addRow(const QString& caption, QWidget* field) {
    m_form->addRow(new PlainLabel(caption), field);
}

QWidget* Form::addTogether(const QString& caption, const std::vector<QWidget*>& fields) {
    auto* together = new QWidget;
    auto* row = new QHBoxLayout(together);
    row->setContentsMargins({});
    for (QWidget* field : fields)
        row->addWidget(field, field == fields.front() ? 1 : 0);
    addRow(caption, together);
    return together;
}

void Form::addWide(QWidget* widget) {
    m_form->addRow(widget);
}

QLineEdit* Form::addText(const QString& caption, const QString& objectName, const QString& placeholder) {
    QLineEdit* field = add(caption, objectName, new QLineEdit);
    field->setPlaceholderText(placeholder);
    return field;
}

QCheckBox* Form::addCheck(const QString& text, const QString& objectName, bool checked) {
    auto* box = named(new QCheckBox(menuText(text)), objectName, text);
    box->setChecked(checked);
    addRow({}, box);
    return box;
}

DateField* Form::addDate(const QString& caption, const QString& objectName, Day day) {
    DateField* field = add(caption, objectName, new DateField);
    field->setCalendar(m_campaign.settings().calendar);
    field->setDay(day);
    // dayIn() says what is wrong, under the field, when the form is accepted.
    auto* unseen = new QWidget(this);
    unseen->hide();
    field->setErrorLine(new ErrorLine(unseen));
    return field;
}

QLineEdit* Form::addOptionalDate(const QString& caption, const QString& objectName, std::optional<Day> day,
                                 const QString& placeholder) {
    QLineEdit* field = addText(caption, objectName, placeholder);
    field->setText(day ? m_campaign.dateText(*day) : QString());
    return field;
}

QComboBox* Form::addArmies(const QString& caption, const QString& objectName, ArmyId chosen) {
    QComboBox* box = add(caption, objectName, new QComboBox);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const Army& army : m_campaign.armies()) {
        if (!isRetired(m_campaign, army.id) || army.id == chosen)
            box->addItem(swatchIcon(QColor(army.colour)), army.name, army.id.value);
    }
    box->setCurrentIndex(std::max(0, box->findData(chosen.value)));
    return box;
}

QComboBox* Form::addHeroes(const QString& caption, const QString& objectName, HeroId chosen) {
    // In a plain list, the space in a name that is being typed would open it.
    QComboBox* box = add(caption, objectName, makeTypable({}));
    connect(box->lineEdit(), &QLineEdit::editingFinished, box, [box] {
        if (const int named = box->findText(box->currentText(), Qt::MatchContains);
            named >= 0 && box->currentText() != box->itemText(box->currentIndex()))
            box->setCurrentIndex(named);
        box->setEditText(box->itemText(box->currentIndex()));
    });
    for (const bool commands : {true, false}) {
        for (const Hero& hero : m_campaign.heroes()) {
            if ((m_campaign.table<Commander>().find(hero.id) != nullptr) == commands &&
                (!hero.retired || hero.id == chosen))
                box->addItem(hero.name, hero.id.value);
        }
    }
    box->setCurrentIndex(std::max(0, box->findData(chosen.value)));
    return box;
}

QComboBox* Form::makePlaces(PlaceId chosen, const QString& placeholder) const {
    QComboBox* box = makeTypable(placeholder.isEmpty() ? tr("Pick a place, or type a new one") : placeholder);
    for (const Place& place : m_campaign.places())
        box->addItem(place.name, place.id.value);
    box->model()->sort(0);
    box->setCurrentIndex(box->findData(chosen.value));
    return box;
}

QComboBox* Form::addPlaces(const QString& caption, const QString& objectName, PlaceId chosen,
                           const QString& placeholder) {
    return add(caption, objectName, makePlaces(chosen, placeholder));
}

QComboBox* Form::addFactions(const QString& caption, const QString& objectName, const QString& chosen,
                             const QString& placeholder) {
    QComboBox* box = add(caption, objectName,
                         makeTypable(placeholder.isEmpty() ? tr("Pick a faction, or type a new one") : placeholder));
    for (const Faction* faction : factionsInOrder(m_campaign))
        box->addItem(swatchIcon(QColor(faction->colour)), faction->name);
    box->setCurrentIndex(box->findText(chosen, Qt::MatchFixedString));
    return box;
}

QWidget* Form::rowOf(QWidget* field) const {
    while (field && field->parentWidget() != this)
        field = field->parentWidget();
    return field;
}

void Form::showRow(QWidget* field, bool shown) {
    m_form->setRowVisible(rowOf(field), shown);
}

void Form::setCaption(QWidget* field, const QString& caption) {
    qobject_cast<QLabel*>(m_form->labelForField(rowOf(field)))->setText(caption);
    field->setAccessibleName(caption);
}

Result<Day> Form::dayIn(DateField* field) {
    return field->commit() ? field->day()
                           : at(field, m_campaign.settings().calendar.parse(field->text(), field->day()));
}

Result<std::optional<Day>> Form::optionalDay(QLineEdit* field, Day near) {
    if (field->text().trimmed().isEmpty())
        return std::nullopt;
    return at(field, m_campaign.settings().calendar.parse(field->text(), near)).map([](Day day) {
        return std::optional(day);
    });
}

Result<Decimal> Form::amountIn(QLineEdit* field) {
    const auto typed = at(field, readDecimal(field->text(), tr("This")));
    WL_TRY(typed);
    WL_TRY(at(field, validateAmount(typed->value_or(Decimal()))));
    return typed->value_or(Decimal());
}

Result<PlaceId> Form::placeIn(Campaign& campaign, QComboBox* field, bool required) {
    const QString name = field->currentText().simplified();
    if (required && name.isEmpty())
        return at(field, Result<PlaceId>(fail(tr("Pick a place, or type the name of a new one."))));
    // Two places may share a name, and then it is the one that was picked.
    if (field->currentIndex() >= 0 && field->itemText(field->currentIndex()) == name)
        return chosenId<PlaceId>(field);
    return at(field, placeNamed(campaign, name));
}

Result<FactionId> Form::factionIn(Campaign& campaign, QComboBox* field, bool required) {
    const QString name = field->currentText().simplified();
    if (required && name.isEmpty())
        return at(field, Result<FactionId>(fail(tr("Pick a faction, or type the name of a new one."))));
    return at(field, factionNamed(campaign, name));
}

bool Form::run(const QString& verb, const Document::Edit& edit) {
    m_edit = edit;
    addDialogButtons(this, verb);
    return exec() == QDialog::Accepted;
}

void Form::accept() {
    m_blamed = nullptr;
    if (const Status done = m_workspace.document().change(windowTitle(), m_edit); done)
        QDialog::accept();
    else
        showRefusal(done.error().message);
}

void Form::showRefusal(const QString& message) {
    if (m_form->indexOf(m_error) >= 0)
        delete m_form->takeRow(m_error).fieldItem;
    int row = -1;
    QFormLayout::ItemRole role = QFormLayout::FieldRole;
    if (m_blamed)
        m_form->getWidgetPosition(rowOf(m_blamed), &row, &role);
    m_form->insertRow(row < 0 ? m_form->rowCount() : row + 1, QString(), m_error);
    m_error->showError(message, m_blamed);
    if (m_blamed)
        m_blamed->setFocus();
}

QComboBox* makePeriods(int chosen, const QString& objectName, const QString& accessibleName) {
    auto* box = named(new QComboBox, objectName, accessibleName);
    for (const int period : ratePeriods)
        box->addItem(periodText(period), period);
    box->setCurrentIndex(box->findData(chosen));
    return box;
}

} // namespace warledger
