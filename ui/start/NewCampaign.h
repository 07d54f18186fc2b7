#pragma once

// The ways of making a campaign file.

#include "core/base/Result.h"

#include <QDialog>

#include <memory>

class QLineEdit;

namespace warledger {

class CampaignFile;
class ElidingLabel;
class ErrorLine;

/// Asks for a name and a folder, and accepts only once the file exists.
class NewCampaignDialog : public QDialog {
    Q_OBJECT
public:
    explicit NewCampaignDialog(QWidget* parent = nullptr);
    ~NewCampaignDialog() override;

    std::unique_ptr<CampaignFile> takeFile();
    void accept() override;

private:
    QString title() const;
    QString path() const;
    void showPath();

    QString m_folder;
    QLineEdit* m_name;
    ElidingLabel* m_path;
    ErrorLine* m_error;
    std::unique_ptr<CampaignFile> m_file;
};

/// A fresh copy of the example in the user's data folder, beside any earlier ones. With `fight`, Lonely Wood has begun.
Result<std::unique_ptr<CampaignFile>> createExample(bool fight);
/// The copy that was made last, or nothing.
QString latestExamplePath();

} // namespace warledger
