# Fits mclust with its defaults to a CSV table. Prints the seconds taken, then each row's cluster.
suppressMessages(library(mclust))
table <- read.csv(commandArgs(TRUE)[1])
set.seed(0)
seconds <- system.time(fit <- Mclust(table, verbose = FALSE))[["elapsed"]]
cat(seconds, if (is.null(fit)) rep(1, nrow(table)) else fit$classification)
