# John A. Johnson's norms for the IPIP-NEO, from his scoring programs: the mean and the standard deviation of each
# domain's sum of keyed answers, by sex and age. The people took the English inventories on his website.

ipip_neo_120:
  male, under 21:
    openness: [85.98, 12.37]
    conscientiousness: [79.66, 14.49]
    extraversion: [80.7, 15.37]
    agreeableness: [81.98, 14.66]
    neuroticism: [67.84, 15.83]
  male, 21-40:
    openness: [86.51, 12.65]
    conscientiousness: [85.5, 14.27]
    extraversion: [78.9, 15.21]
    agreeableness: [84.22, 13.1]
    neuroticism: [66.97, 16.48]
  male, 41-60:
    openness: [83.04, 13.05]
    conscientiousness: [91.27, 13.35]
    extraversion: [77.06, 14.31]
    agreeableness: [88.33, 11.76]
    neuroticism: [64.11, 16.04]
  male, over 60:
    openness: [79.78, 12.21]
    conscientiousness: [95.31, 11.99]
    extraversion: [79.73, 13.63]
    agreeableness: [90.2, 11.73]
    neuroticism: [58.42, 15.48]
  female, under 21:
    openness: [89.01, 11.84]
    conscientiousness: [81.27, 14.38]
    extraversion: [84.26, 14.98]
    agreeableness: [89.14, 13.21]
    neuroticism: [73.41, 15.61]
  female, 21-40:
    openness: [88.25, 12.15]
    conscientiousness: [87.57, 13.87]
    extraversion: [80.78, 14.64]
    agreeableness: [91.91, 11.39]
    neuroticism: [72.14, 16.16]
  female, 41-60:
    openness: [86.15, 12.62]
    conscientiousness: [93.45, 12.94]
    extraversion: [78.62, 14.19]
    agreeableness: [95.73, 9.84]
    neuroticism: [67.38, 16.1]
  female, over 60:
    openness: [81.56, 12.66]
    conscientiousness: [96.44, 12.43]
    extraversion: [78.22, 12.73]
    agreeableness: [97.17, 9.52]
    neuroticism: [63.48, 14.92]

ipip_neo:
  male, under 21:
    openness: [217.8, 28.1]
    conscientiousness: [204.2, 29.1]
    extraversion: [197.6, 34.2]
    agreeableness: [197.1, 28.0]
    neuroticism: [164.2, 33.4]
  male, 21 and over:
    openness: [218.4, 26.6]
    conscientiousness: [215.3, 30.8]
    extraversion: [192.8, 31.9]
    agreeableness: [202.8, 27.3]
    neuroticism: [161.8, 38.7]
  female, under 21:
    openness: [228.7, 26.8]
    conscientiousness: [203.5, 31.0]
    extraversion: [203.9, 35.0]
    agreeableness: [208.6, 29.1]
    neuroticism: [180.0, 37.5]
  female, 21 and over:
    openness: [226.3, 26.8]
    conscientiousness: [220.7, 29.8]
    extraversion: [196.2, 31.7]
    agreeableness: [217.3, 25.3]
    neuroticism: [172.5, 36.8]
