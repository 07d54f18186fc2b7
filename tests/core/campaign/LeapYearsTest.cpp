#include "core/campaign/war/LeapYears.h"
#include "core/campaign/war/CalendarPresets.h"
#include "tests/support/Support.h"

#include <QRandomGenerator>

using namespace warledger;
using namespace warledger::test;

class LeapYearsTest : public QObject {
    Q_OBJECT

private slots:
    void theGregorianRuleGivesTheOrdinaryCalendar() {
        Calendar custom = calendarPresets().back().calendar;
        custom.leapExceptions = must(readLeapRule("not every 100, but every 400"));
        custom.start = {1850, 3, 1};
        must(validate(custom));
        const Calendar ordinary{CalendarKind::Ordinary, custom.start};
        for (Day day = earliestDay; day <= latestDay; day += 173) {
            QCOMPARE(custom.format(day), ordinary.format(day));
            QCOMPARE(must(custom.dayOf(ordinary.dateOf(day))), day);
        }
    }

    void anyRuleIsCountedAsEachYearWouldBeJudged() {
        QRandomGenerator random(1);
        for (int turn = 0; turn < 200; ++turn) {
            LeapRule rule;
            for (int parts = random.bounded(1, 6); parts > 0; --parts)
                rule.push_back({random.bounded(1, 13), random.bounded(-20, 20), random.bounded(2) == 0});
            QVERIFY(must(readLeapRule(leapText(rule))) == rule);
            for (int year = -70; year < 70; ++year) {
                bool leaps = false;
                for (const LeapCycle& cycle : rule)
                    leaps = (year - cycle.year) % cycle.every == 0 ? cycle.leaps : leaps;
                QCOMPARE(leapYearsBefore(rule, year + 1) - leapYearsBefore(rule, year), leaps ? 1 : 0);
            }
        }
    }

    void aMonthMayHaveLeapYearsOfItsOwn() {
        Calendar calendar{.kind = CalendarKind::Custom, .months = {{"Long", 10}, {"Extra"}}};
        must(readLength("0+5 every 3 from 2", calendar.months[1]));
        must(validate(calendar));
        QCOMPARE(lengthText(calendar.months[1]), "0+5 every 3 from 2");
        QCOMPARE(calendar.format(21), "1 Extra 2");
        QCOMPARE(calendar.format(26), "1 Long 3");
        VERIFY_CONTAINS(refusal(readLeapRule("now and then")), "now and then");
        VERIFY_CONTAINS(refusal(readLeapRule("every 0")), "every 1 to");
    }
};

QTEST_MAIN(LeapYearsTest)
#include "LeapYearsTest.moc"
