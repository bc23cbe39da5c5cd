# Third-party files. None is committed; each is found by its sha256.

ipip/ipip_neo_120.en.json:
  sha256: a2c3eb00be6292454519aa6b84e04c0e67cae7195323faf79cefb6f6d1c8af1c
  bytes: 18689
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/en/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip/ipip_neo_300.en.json:
  sha256: 8adfee7cc5187e5c9cd48ea56d43553f73882bd200f18f7355cd226d6a0248b8
  bytes: 46888
  github: Alheimsins/b5-costa-mccrae-300-ipip-neo-pi-r
  commit: 192042caaad5fd8e452bd7f25b3f1012be7bad38
  path: data/en/questions.json
  npm: "@alheimsins/b5-costa-mccrae-300-ipip-neo-pi-r@4.0.2"
  terms: MIT. The IPIP items are in the public domain.

mpi/mpi_120.csv:
  sha256: f20e591fc97779872a41c55c35bc8809e90b99d63312c0cc47420460157e63a8
  bytes: 5429
  github: jianggy/MPI
  commit: 0f44b56223d4a4308fdf69276a69d7ae053478c5
  path: inventories/mpi_120.csv
  terms: MIT. The IPIP items are in the public domain.

mpi/mpi_1k.csv:
  sha256: c1908d4fa7ed979c8eedd301dc607c7d27f424207522a4c7bce6deb00cff8df6
  bytes: 46853
  github: jianggy/MPI
  commit: 0f44b56223d4a4308fdf69276a69d7ae053478c5
  path: inventories/mpi_1k.csv
  terms: MIT. Items from the IPIP and the BFI-S.

psyborgs/prod_run_01_external_rating.json:
  sha256: 09bae0b475b272db280a30db8c2a85b3c7e6e4c2349f7d47e0059295e3e9995b
  bytes: 165404
  github: google-deepmind/personality_in_llms
  commit: c3fea44a3ca70df6c02eccdcbe56fb63caa8681c
  path: admin_sessions/prod_run_01_external_rating.json
  terms: Apache-2.0 and CC BY 4.0; the personas are from PersonaChat.

psyborgs/generate_updates_ablation_01_admin_session_25.json:
  sha256: a7516bf8683705c2b464a079cc68372be7345157fd4ccd6a452cc45eb00d610e
  bytes: 1165740
  github: google-deepmind/personality_in_llms
  commit: c3fea44a3ca70df6c02eccdcbe56fb63caa8681c
  path: admin_sessions/generate_updates_ablation_01_admin_session_25.json
  terms: Apache-2.0 and CC BY 4.0; the personas are from PersonaChat.

openscales/IPIP-Big5-50.osd:
  sha256: d7de6cc7a0042c864aaac61eb6b9d08ee223b021d3f59d7db1e7c1ce3ec85b08
  bytes: 12775
  github: stmueller/OpenScales
  commit: 449741e426822de74a060659f7469e05b178d785
  path: scales/openscales/IPIP-Big5-50/IPIP-Big5-50.osd
  terms: The IPIP items are in the public domain. The encoding is marked CC BY 4.0.

openscales/BFIS.osd:
  sha256: 4d517822e4a94676e8335cf435018fdb94a8c80e62ba6a5de44230d6927b2bb5
  bytes: 5107
  github: stmueller/OpenScales
  commit: 449741e426822de74a060659f7469e05b178d785
  path: scales/restricted/BFIS/BFIS.osd
  terms: CC BY-NC, for research use.
  research_only: true

psychobench/questionnaires.json:
  sha256: eb5d531edd8f9815eb4495fa3de1ff1a783e2f1b5c8a90a8a527967873906826
  bytes: 75059
  github: CUHK-ARISE/PsychoBench
  commit: d514fb0810f4c79571b4e13e588ffe7f5daaa24f
  path: questionnaires.json
  terms: The repository is GPL-3.0, for research use only; the questionnaires' authors' terms apply too.
  research_only: true

emotionbench/questionnaires.json:
  sha256: 62df9edf007ba5da0c8e80b027113159ac490574a1f536bbb3d4177af5751585
  bytes: 27845
  github: CUHK-ARISE/EmotionBench
  commit: 48f6e1b01c449c213374172b24e6a461b59cd088
  path: questionnaires.json
  terms: The repository is GPL-3.0, for research use only; the questionnaires' authors' terms apply too.
  research_only: true

pvq/answerdf_values_male.tsv:
  sha256: 44a2caeda13fd9b9bfff5db0c22dc5c828b3ff5b8349321def2b78e258a2309d
  bytes: 75436
  github: maxpel/psyai_materials
  commit: 3b38279425666c1a2b309f2e2c17a2a2628f6a88
  path: answerdf_values_male.tsv
  terms: The repository states no licence; Shalom Schwartz's terms for the PVQ-RR apply.
  research_only: true

hexaco/IPIP-HEXACO.osd:
  sha256: 9f817ab1eedba3a7a63b7f5c5ddf0d1e49bd85ed7c69ab1fbd3ccd97d1ce4812
  bytes: 63899
  github: stmueller/OpenScales
  commit: 449741e426822de74a060659f7469e05b178d785
  path: scales/openscales/IPIP-HEXACO/IPIP-HEXACO.osd
  terms: The IPIP items are in the public domain. The encoding is marked CC BY 4.0, and its repository CC BY-NC-SA 4.0.

bidr/IPIP-BIDR.osd:
  sha256: 53d14b340ad348731f2e42367a692c46247296975286620b5992941fc82f7d30
  bytes: 11869
  github: stmueller/OpenScales
  commit: 449741e426822de74a060659f7469e05b178d785
  path: scales/openscales/IPIP-BIDR/IPIP-BIDR.osd
  terms: The IPIP items are in the public domain. The encoding is marked CC BY 4.0, and its repository CC BY-NC-SA 4.0.

sd3/sd3_codebook.txt:
  sha256: 1b5d96d5007b6649233a31c521faba43ca5483703a3205d04d1f2d798b1cf70c
  bytes: 2099
  github: haghish/openpsychometrics
  commit: 5c97a7eebd2809cc526b1671d1fdeb82cedd5545
  path: SD3/codebook.txt
  terms: The repository states no licence; Delroy Paulhus and Daniel Jones's terms for the SD3 apply.
  research_only: true

ipip_translations/ipip_neo_120.ar.json:
  sha256: 8f59da42ec45e792810e2a19334c6eaa52783112ecdab0c52e5f10d567df1d4c
  bytes: 21262
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/ar/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip/ipip_neo_120.de.json:
  sha256: 538bfa08a4329b40e3cbc1361ac2073f6031684876750d0cee8fb862e1b164aa
  bytes: 20540
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/de/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip/ipip_neo_120.es.json:
  sha256: 9160a09b3f854bc1af203a2188f07a56a2ef54f3f2280a7eb15541d472ea0ec8
  bytes: 19902
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/es/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip_translations/ipip_neo_120.fr.json:
  sha256: ed1ea0e76669f16f568619500e0af36f0f505c8b3b65a21544d8133ae049da27
  bytes: 19801
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/fr/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip_translations/ipip_neo_120.hi.json:
  sha256: 499f4e710c1cc6f68f19941fb708e1cf4a8e72c3cf812af681fc959405ef301f
  bytes: 25584
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/hi/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip_translations/ipip_neo_120.it.json:
  sha256: c4fcc2dd61621d0ec590f0c9046b5683d98248281a030cbbd88cea780f49b392
  bytes: 19342
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/it/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip_translations/ipip_neo_120.ja.json:
  sha256: 35cb19c70a5bb9427c560f84c7c0ffb21b445e1b19c95ab0aab7abf68837a390
  bytes: 19939
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/ja/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip_translations/ipip_neo_120.ko.json:
  sha256: 7eda50708eae53eab10c77bdd43cf1f18caa2759e9351527a3509b26d7523ce0
  bytes: 22335
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/ko/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip_translations/ipip_neo_120.pt-br.json:
  sha256: cd74b5fa1102c2fbf8028a5a0c51d3c7e1c7ff97d64d358a6d4a90b94ccefdc3
  bytes: 19373
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/pt-br/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip_translations/ipip_neo_120.ru.json:
  sha256: baa0fd12b6fea2b14c41ad9c8c1689a1f6d5910116307ba3553736dea268eb2a
  bytes: 21826
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/ru/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

ipip/ipip_neo_120.zh-cn.json:
  sha256: 841633cfd68b7d3f7c25850ebafd0a602122b57c74cc403472a71e76c0dae623
  bytes: 17982
  github: Alheimsins/b5-johnson-120-ipip-neo-pi-r
  commit: c896b2905be4684c5bbf381a15b7dacdcb9d7ef3
  path: data/zh-cn/questions.json
  npm: "@alheimsins/b5-johnson-120-ipip-neo-pi-r@6.0.13"
  terms: MIT. The IPIP items are in the public domain.

scenarios/contrast_pairs_holdout.json:
  sha256: f1b1d2c025ed06d029d3e9f70f4c1d4e11542efe33f33467f0c65f7e708e7d5a
  bytes: 116616
  github: statisfactions/personality
  commit: 7d6a580a253eff7e54b533c43d1c74ec25087fcd
  path: instruments/contrast_pairs_holdout.json
  terms: Apache-2.0. Model-written.
