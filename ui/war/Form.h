#pragma once

#include "core/campaign/Campaign.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/workspace/Workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>

class QFormLayout;

namespace warledger {

/// A dialog of labelled fields that stays open until what it does is accepted. A refusal appears under its field.
class Form : public QDialog {
    Q_OBJECT
public:
    Form(Workspace& workspace, const QString& title, const QString& objectName, const QString& explanation = {});

    /// As it was when the form opened.
    const Campaign& campaign() const { return m_campaign; }

    template <class Field>
    Field* add(const QString& caption, const QString& objectName, Field* field) {
        addRow(caption, named(field, objectName, caption));
        return field;
    }
    /// Several fields side by side, under one caption.
    QWidget* addTogether(const QString& caption, const std::vector<QWidget*>& fields);
    void addWide(QWidget* widget);
    QLineEdit* addText(const QString& caption, const QString& objectName, const QString& placeholder = {});
    QCheckBox* addCheck(const QString& text, const QString& objectName, bool checked);
    DateField* addDate(const QString& caption, const QString& objectName, Day day);
    /// A field for a date that may be left empty: see optionalDay().
    QLineEdit* addOptionalDate(const QString& caption, const QString& objectName, std::optional<Day> day,
                               const QString& placeholder);
    /// The armies in the field. See chosenId().
    QComboBox* addArmies(const QString& caption, const QString& objectName, ArmyId chosen);
    /// The heroes who are not retired, the players' commanders first. See chosenId().
    QComboBox* addHeroes(const QString& caption, const QString& objectName, HeroId chosen);
    /// To pick one or type a new one: see placeIn() and factionIn().
    QComboBox* addPlaces(const QString& caption, const QString& objectName, PlaceId chosen,
                         const QString& placeholder = {});
    QComboBox* addFactions(const QString& caption, const QString& objectName, const QString& chosen,
                           const QString& placeholder = {});
    QComboBox* makePlaces(PlaceId chosen, const QString& placeholder) const;
    void showRow(QWidget* field, bool shown);
    void setCaption(QWidget* field, const QString& caption);

    /// Passes a result on. If it is an error, the form will show it under that field.
    template <class T>
    Result<T> at(QWidget* field, Result<T> result) {
        if (!result)
            m_blamed = field;
        return result;
    }
    Result<Day> dayIn(DateField* field);
    Result<std::optional<Day>> optionalDay(QLineEdit* field, Day near);
    /// From 0 up. Empty text is 0.
    Result<Decimal> amountIn(QLineEdit* field);
    /// These make what is new, and give none for an empty field unless it is `required`.
    Result<PlaceId> placeIn(Campaign& campaign, QComboBox* field, bool required = true);
    Result<FactionId> factionIn(Campaign& campaign, QComboBox* field, bool required = true);

    /// Shows the form until `edit` is accepted as one step of undo, or the GM cancels. True in the first case.
    bool run(const QString& verb, const Document::Edit& edit);
    void accept() override;

private:
    void addRow(const QString& caption, QWidget* field);
    QWidget* rowOf(QWidget* field) const;
    void showRefusal(const QString& message);

    Workspace& m_workspace;
    const Campaign m_campaign;
    QVBoxLayout* m_column;
    QFormLayout* m_form;
    ErrorLine* m_error;
    QWidget* m_blamed = nullptr;
    Document::Edit m_edit;
};

template <class Key>
Key chosenId(const QComboBox* box) {
    return {box->currentData().toLongLong()};
}

/// "a day", "a week" and the others, each with its days as its data.
QComboBox* makePeriods(int chosen, const QString& objectName, const QString& accessibleName);

} // namespace warledger
