# Reads matrices of answers as JSON and prints R's statistics for each. tests/r/freeze.py calls it.
suppressMessages({library(psych); library(jsonlite)})
sink(stderr())

describe_case <- function(answers) {
  all_items <- as.data.frame(answers)
  items <- all_items[, sapply(all_items, sd) > 0]
  scored <- scoreItems(list(scale = names(items)), items, missing = FALSE, delete = TRUE)
  omegas <- omega(items, plot = FALSE)
  single <- fa(items, 1, fm = "minres")$loadings
  found <- list(
    alpha = c(scored$alpha), lambda6 = c(scored$G6), omega_total = omegas$omega.tot,
    omega_hierarchical = omegas$omega_h, omega_one_factor = sum(single)^2 / (sum(single)^2 + sum(1 - single^2)),
    item_total = psych::alpha(items, warnings = FALSE)$item.stats$r.drop,
    kmo = KMO(items)$MSA, bartlett = cortest.bartlett(cor(items), nrow(items))$chisq
  )
  if (ncol(items) == 25) {
    loadings <- unclass(fa(items, 5, fm = "minres", rotate = "equamax")$loadings)
    found$loadings <- unname(loadings)
    found$congruence <- unname(factor.congruence(loadings, diag(5)[rep(1:5, 5), ], digits = 8))
  }
  found
}

inputs <- fromJSON(file("stdin"))
# The first 60 rows of one case, read as 20 personas x 3 wordings.
long <- expand.grid(wording = factor(1:3), persona = factor(1:20), item = factor(1:9))
long$y <- c(inputs$nine_items[1:60, ]) + as.integer(long$persona) %% 4 + as.integer(long$wording) + as.integer(long$item) / 3
squares <- summary(aov(y ~ (persona + wording + item)^2, long))[[1]]
results <- list(
  psych_version = as.character(packageVersion("psych")),
  cases = suppressWarnings(suppressMessages(lapply(inputs, describe_case))),
  mean_squares = setNames(as.list(squares$`Mean Sq`), trimws(rownames(squares))),
  holm = p.adjust(c(0.01, 0.04, 0.03, 0.005, 0.6), "holm"),
  wilson = c(prop.test(7, 10, correct = FALSE)$conf.int)
)
sink()
cat(toJSON(results, auto_unbox = TRUE, digits = 8))
