#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "ui/fight/aftermath/AftermathPart.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Labels.h"

#include <QGridLayout>

namespace warledger {
namespace {

class EffectsPart : public AftermathPart {
public:
    EffectsPart(AftermathEditor& editor, Side side, ErrorLine& error) : AftermathPart(editor, side, error) {
        QGridLayout* grid = makeGrid({});
        const std::map<QString, QString>& labels = record().system->names.effects;
        for (std::size_t effect = 0; !labels.empty() && effect < effects().size(); ++effect) {
            const auto known = labels.find(effects()[effect].kind);
            const QString text = known == labels.end() ? Text::tr("Wears off on") : known->second;
            DateField* date =
                m_dates.emplace_back(named(new DateField, fill("effectDay.%1.%2", +side, effect + 1), text));
            date->setErrorLine(&error);
            connect(date, &DateField::dayEdited, this, [this, side, effect](Day day) {
                edit(Text::tr("Change how long it lasts"),
                     [&](Aftermath& changed) { changed.sides[side].terms.effects[effect].days = day - record().day; });
            });
            grid->addWidget(new PlainLabel(text), static_cast<int>(effect), 0);
            grid->addWidget(date, static_cast<int>(effect), 1);
        }
    }

    void refresh() override {
        for (std::size_t effect = 0; effect < m_dates.size(); ++effect) {
            m_dates[effect]->setCalendar(campaign().settings().calendar);
            const auto day = static_cast<Day>(
                std::clamp<qint64>(qint64{record().day} + effects()[effect].days, earliestDay, latestDay));
            if (day != m_dates[effect]->day())
                m_dates[effect]->setDay(day);
        }
        setVisible(!m_dates.empty());
    }

    Status check(bool finishing) override {
        for (DateField* date : m_dates) {
            if (finishing && !date->commit())
                return fail(errorLine().text());
            if (date->day() < record().day)
                return refuse(fill(Text::tr("It cannot wear off before the day of the battle, %1."),
                                   campaign().dateText(record().day)),
                              date);
        }
        return {};
    }

private:
    const std::vector<Aftereffect>& effects() const { return aftermath().sides[side()].terms.effects; }

    std::vector<DateField*> m_dates;
};

} // namespace

AftermathPart* makeEffectsPart(AftermathEditor& editor, Side side, ErrorLine& error) {
    return new EffectsPart(editor, side, error);
}

} // namespace warledger
