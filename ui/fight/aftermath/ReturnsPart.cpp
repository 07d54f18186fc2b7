#include "core/base/Text.h"
#include "ui/fight/aftermath/AftermathPart.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Labels.h"

#include <QCheckBox>
#include <QGridLayout>

namespace warledger {
namespace {

class ReturnsPart : public AftermathPart {
public:
    ReturnsPart(AftermathEditor& editor, Side side, ErrorLine& error) : AftermathPart(editor, side, error) {
        QGridLayout* grid = makeGrid({});
        const std::array texts{Text::tr("The wounded return on"), Text::tr("The captured are released on"),
                               Text::tr("The scattered regroup on")};
        for (std::size_t kind = 0; kind < absences.size(); ++kind) {
            Return& row = m_rows[kind];
            row.dated = named(new QCheckBox(texts[kind]), fill("returns.%1.%2", +side, kind + 1), texts[kind]);
            row.dated->setToolTip(toolTipText(Text::tr("Without a date they stay away until you bring them back.")));
            row.date = named(new DateField, fill("returnDay.%1.%2", +side, kind + 1), texts[kind]);
            row.date->setErrorLine(&error);
            connect(row.dated, &QCheckBox::clicked, this, [this, kind] { store(kind); });
            connect(row.date, &DateField::dayEdited, this, [this, kind] { store(kind); });
            grid->addWidget(row.dated, static_cast<int>(kind), 0);
            grid->addWidget(row.date, static_cast<int>(kind), 1);
        }
    }

    void refresh() override {
        constexpr int usualAbsence = 7;
        const Losses losses = lossesOf(aftermath(), side());
        for (std::size_t kind = 0; kind < absences.size(); ++kind) {
            const auto& [dated, date] = m_rows[kind];
            const std::optional<int> days = aftermath().sides[side()].returns.*absences[kind].days;
            dated->setChecked(days.has_value());
            date->setEnabled(days.has_value());
            date->setCalendar(campaign().settings().calendar);
            if (const Day day = std::clamp(record().day + days.value_or(usualAbsence), earliestDay, latestDay);
                day != date->day())
                date->setDay(day);
            dated->setVisible(losses.*absences[kind].count > 0);
            date->setVisible(!dated->isHidden());
        }
        setVisible(losses.total() > losses.dead);
    }

    Status check(bool finishing) override {
        for (const Return& row : m_rows) {
            if (row.date->isHidden() || !row.date->isEnabled())
                continue;
            if (finishing && !row.date->commit())
                return fail(errorLine().text());
            if (row.date->day() < record().day)
                return refuse(fill(Text::tr("Nobody can return before the day of the battle, %1."),
                                   campaign().dateText(record().day)),
                              row.date);
        }
        return {};
    }

private:
    struct Return {
        QCheckBox* dated = nullptr;
        DateField* date = nullptr;
    };

    void store(std::size_t kind) {
        const Return& row = m_rows[kind];
        edit(Text::tr("Change a date of return"), [&](Aftermath& changed) {
            changed.sides[side()].returns.*absences[kind].days =
                row.dated->isChecked() ? std::optional(row.date->day() - record().day) : std::nullopt;
        });
    }

    std::array<Return, absences.size()> m_rows;
};

} // namespace

AftermathPart* makeReturnsPart(AftermathEditor& editor, Side side, ErrorLine& error) {
    return new ReturnsPart(editor, side, error);
}

} // namespace warledger
