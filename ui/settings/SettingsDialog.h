#pragma once

#include "core/campaign/Rows.h"

#include <QDialog>

#include <functional>

namespace warledger {

class Document;
class ErrorLine;

/// This user's preferences and, with a campaign open, its rules. Every change takes effect at once.
class SettingsDialog : public QDialog {
    Q_OBJECT
public:
    /// `document` is null on the start page.
    SettingsDialog(Document* document, QWidget* parent);

signals:
    /// The controls of the campaign's settings follow this, so that a change that was refused is not left showing.
    void stored(const warledger::Settings& settings);

private:
    QWidget* makePreferencesCard();
    QWidget* makeCampaignCard();
    QWidget* makeRulesTab(System system);
    void saveRules();
    void loadRules();
    void change(const QString& step, const std::function<void(Settings&)>& edit);

    Document* m_document;
    ErrorLine* m_error;
};

} // namespace warledger
