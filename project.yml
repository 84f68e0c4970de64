title: Aspect-based sentiment analysis
description: Trains, scores and packages spacy_absa's models. See docs/training.md.

vars:
  config: neurosyntactic
  corpus: sample
  encoder: default  # MiniLM for the sample, a base-size encoder for the other corpora
  vectors: en_core_web_lg  # for categories_cnn: any pipeline or folder with word vectors
  start: none  # a trained pipeline to fine-tune, in place of a new one
  teacher: training/model-best  # what `distil` learns from
  epochs: 0  # 0: as the config says
  max_steps: 0  # for each trained pipe; overrides epochs
  seed: 0
  seeds: 5  # how many `reproduce` runs
  gpu_id: -1
  data_dir: data
  reviews: assets/reviews.csv  # what `post-train` reads
  version: 0.1.0  # of the package

workflows:
  train: [convert, train-pipes]
  all: [convert, train-pipes, evaluate, package]
  reproduce: [reproduce-paper]
  accurate: [convert-english, train-accurate, package]
  bundle: [convert-english, train-accurate, teach, train-bundle, quantize-bundle]
  distil: [convert-english, teach, train-bundle, quantize-bundle]

commands:
  - name: convert
    help: Check and parse the corpus, and write it to corpus/.
    script:
      - python scripts/convert.py '${vars.corpus}' --data-dir '${vars.data_dir}'

  - name: train-pipes
    help: Train the config's pipes, and write training/model-best.
    script:
      - >-
        python scripts/train.py ${vars.config} '${vars.corpus}' --encoder '${vars.encoder}'
        --epochs ${vars.epochs} --max-steps ${vars.max_steps} --seed ${vars.seed}
        --gpu-id ${vars.gpu_id} --vectors '${vars.vectors}' --start '${vars.start}'

  - name: evaluate
    help: Score training/model-best on the corpus's test set.
    deps: [training/model-best]
    script:
      - >-
        python scripts/evaluate.py --model training/model-best --corpus '${vars.corpus}'
        --data-dir '${vars.data_dir}' --gpu-id ${vars.gpu_id} --output training/scores.json

  - name: package
    help: Build a wheel of training/model-best under packages/.
    deps: [training/model-best]
    script:
      - >-
        python -m spacy package training/model-best packages --version ${vars.version}
        --build wheel --force

  - name: post-train
    help: Adapt bert-base-uncased, or `encoder`, to unlabelled reviews, in training/post-trained.
    script:
      - >-
        python scripts/post_train.py '${vars.reviews}' training/post-trained
        --encoder '${vars.encoder}' --max-steps ${vars.max_steps} --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}

  - name: reproduce-paper
    help: Train every model in the two papers and print the table. It can be stopped and resumed.
    script:
      - >-
        python scripts/reproduce.py --data-dir '${vars.data_dir}' --encoder '${vars.encoder}'
        --epochs ${vars.epochs} --max-steps ${vars.max_steps} --seeds ${vars.seeds}
        --gpu-id ${vars.gpu_id}

  - name: convert-english
    help: Mix the English corpora, without their overlaps with any test set.
    script:
      - python scripts/convert.py english --data-dir '${vars.data_dir}'

  - name: train-accurate
    help: Train the joint model on a base-size encoder, and write training/model-best.
    script:
      - >-
        python scripts/train.py accurate english --encoder '${vars.encoder}'
        --epochs ${vars.epochs} --max-steps ${vars.max_steps} --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}

  - name: teach
    help: Fine-tune the teacher for each of three domains, and label that domain's sentences.
    script:
      - python scripts/convert.py english_laptops --data-dir '${vars.data_dir}'
      - >-
        python scripts/train.py accurate english_laptops --start '${vars.teacher}'
        --output training/laptops --max-steps ${vars.max_steps} --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}
      - >-
        python scripts/teach.py laptops training/laptops/model-best
        --data-dir '${vars.data_dir}' --gpu-id ${vars.gpu_id}
      - python scripts/convert.py english_restaurants --data-dir '${vars.data_dir}'
      - >-
        python scripts/train.py accurate english_restaurants --start '${vars.teacher}'
        --output training/restaurants --max-steps ${vars.max_steps} --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}
      - >-
        python scripts/teach.py restaurants training/restaurants/model-best
        --data-dir '${vars.data_dir}' --gpu-id ${vars.gpu_id}
      - python scripts/convert.py english_general --data-dir '${vars.data_dir}'
      - >-
        python scripts/train.py accurate english_general --start '${vars.teacher}'
        --output training/general --max-steps ${vars.max_steps} --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}
      - >-
        python scripts/teach.py general training/general/model-best
        --data-dir '${vars.data_dir}' --gpu-id ${vars.gpu_id}

  - name: train-bundle
    help: Train the bundled model in fp32, on the corpora's labels and then on the teachers'.
    script:
      - >-
        python scripts/train.py bundled english --output training/bundled
        --epochs ${vars.epochs} --max-steps ${vars.max_steps} --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}
      - >-
        python scripts/train.py bundled english_taught --start training/bundled/model-best
        --output training/finished --max-steps ${vars.max_steps} --seed ${vars.seed}
        --gpu-id ${vars.gpu_id}

  - name: quantize-bundle
    help: Replace the package's bundled model with the trained one, in int8.
    deps: [training/finished/model-best]
    script:
      - python scripts/make_bundle.py training/finished/model-best

directories: [packages]

# Those marked extra serve only the corpus `english`: `spacy project assets --extra` fetches them.
assets:
  - dest: data/semeval14/laptops-test.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/laptop/Laptops_Test_Gold.xml
    checksum: "dc2317ed5d4316555a66094aa9e4614b"
  - dest: data/semeval14/laptops-train.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/laptop/Laptop_Train_v2.xml
    checksum: "caa69466ecf7b52321b056d1ebbfa726"
  - dest: data/semeval14/restaurants-test.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/rest/Restaurants_Test_Gold.xml
    checksum: "fd54bef11744ea164ec09df63eff0734"
  - dest: data/semeval14/restaurants-train.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/rest/Restaurants_Train_v2.xml
    checksum: "3ff69b7e88170c37f3bed0434048c1e3"
  - dest: data/semeval15/hotels-test.xml
    url: https://raw.githubusercontent.com/l294265421/ABSA-datasets/d893e47d58a8899cabb366b8d0e4594af738e782/data/SemEval-2015-Task-12-HOTEL/origin/ABSA15_Hotels_Test.xml
    checksum: "07085783af24e881b78475a072f9d863"
  - dest: data/semeval15/laptops-test.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/15/laptop/ABSA15_Laptops_Test.xml
    checksum: "4be3c731596db1a5e1b14cfab7c189cf"
  - dest: data/semeval15/laptops-train.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/15/laptop/ABSA-15_Laptops_Train_Data.xml
    checksum: "9045aa33014cc15c19f3ed4e0259c7f9"
  - dest: data/semeval15/restaurants-test.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/15/rest/ABSA15_Restaurants_Test.xml
    checksum: "94e14c32fed565d2d12482aa922002f6"
  - dest: data/semeval15/restaurants-train.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/15/rest/ABSA-15_Restaurants_Train_Final.xml
    checksum: "32f3b135d1cd15459f490fc59a9ed5c1"
  - dest: data/semeval16/restaurants-test.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/16/rest/EN_REST_SB1_TEST.xml.gold
    checksum: "6a31ce1b5920ec4d9cb295e411771c29"
  - dest: data/semeval16/restaurants-train.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/16/rest/ABSA16_Restaurants_Train_SB1_v2.xml
    checksum: "4594cfd2cd2f9bffa231e558f518e2fd"
  - dest: data/unlabelled/amazon-electronics.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/electronics.txt
    checksum: "59acb7bb3379803f801c796e240caf7a"
    extra: true
  - dest: data/acos/laptop-test.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_test.tsv
    checksum: "3193c291feec9e3eb1e48e099e4fd765"
    extra: true
  - dest: data/acos/rest16-test.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Restaurant-ACOS/rest16_quad_test.tsv
    checksum: "fa533c302a8ed625d891197d630c81dc"
    extra: true
  - dest: data/acos/rest16-train.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Restaurant-ACOS/rest16_quad_train.tsv
    checksum: "dac3925fc0208d256c8331fab00903cf"
    extra: true
  - dest: data/arts/laptops-test.json
    url: https://raw.githubusercontent.com/zhijing-jin/ARTS_TestSet/bb725433ec49a89cfed221e8b0b72a6a1053282a/data/arts_testset/laptop_test_enriched.json
    checksum: "11ba110d8186dd5384c5a4c5d4e4e9c6"
    extra: true
  - dest: data/aste/14lap-dev.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/dev_triplets.txt
    checksum: "d6a49af1df010088ce4dfdd7dc132af9"
    extra: true
  - dest: data/aste/14lap-test.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/test_triplets.txt
    checksum: "481cf1f351765f7a532faebe489bcb57"
    extra: true
  - dest: data/aste/14lap-train.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/train_triplets.txt
    checksum: "52cd030c5d4304d3332ea7938aeab476"
    extra: true
  - dest: data/aste/14res-dev.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/dev_triplets.txt
    checksum: "0b64dd4118e27f66468c4ec35b5485e2"
    extra: true
  - dest: data/aste/14res-test.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/test_triplets.txt
    checksum: "aa6cce632a30ca7bb1c1810326bb66e5"
    extra: true
  - dest: data/aste/14res-train.txt
    url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/train_triplets.txt
    checksum: "8720c43a038c8ee68de817b4a440df54"
    extra: true
  - dest: data/dmaste/beauty-dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/dev.txt
    checksum: "13184bd5a1912620d09665cad43d7f34"
    extra: true
  - dest: data/dmaste/beauty-test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/test.txt
    checksum: "99ecc60ce6f780844d95456042221bed"
    extra: true
  - dest: data/dmaste/beauty-train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/train.txt
    checksum: "cd0f85a10d0431d3c8c543c9d8763655"
    extra: true
  - dest: data/dmaste/book-dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/book/dev.txt
    checksum: "fde615d428469b98368d6721f3a19a5f"
    extra: true
  - dest: data/dmaste/book-test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/book/test.txt
    checksum: "29e7eebe41bb607584fda608abe5f484"
    extra: true
  - dest: data/dmaste/electronics-dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/dev.txt
    checksum: "01b1a976947955326260ce2f4a339d0f"
    extra: true
  - dest: data/dmaste/electronics-test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/test.txt
    checksum: "074401946efcc4e71c38bdb891995ed2"
    extra: true
  - dest: data/dmaste/electronics-train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/train.txt
    checksum: "21bd620d6ed67601df57fd08b1604a52"
    extra: true
  - dest: data/dmaste/fashion-dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/dev.txt
    checksum: "de47ba73f330a9f16731da0576cd657a"
    extra: true
  - dest: data/dmaste/fashion-test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/test.txt
    checksum: "17a1b080ccd92def0295f63966eb2ecb"
    extra: true
  - dest: data/dmaste/fashion-train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/train.txt
    checksum: "386c3046ef9192ef31c84f2daca6bf96"
    extra: true
  - dest: data/dmaste/grocery-dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/dev.txt
    checksum: "7f9a054d617846660971819890adbcab"
    extra: true
  - dest: data/dmaste/grocery-test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/test.txt
    checksum: "1e1551cb090ec242b8e06f5315cf9062"
    extra: true
  - dest: data/dmaste/home-dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/dev.txt
    checksum: "258fb0d32eb327222f5306d14892fb68"
    extra: true
  - dest: data/dmaste/home-test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/test.txt
    checksum: "18e1b885313248de1928744d9bd59968"
    extra: true
  - dest: data/dmaste/home-train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/train.txt
    checksum: "df9b7ef18d85226dbd5462824cdf095e"
    extra: true
  - dest: data/mams/acsa-test.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ACSA/raw/test.xml
    checksum: "2b4f62b64b5f7a7ede51f6ae03ec1abc"
    extra: true
  - dest: data/mams/atsa-test.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/test.xml
    checksum: "abf06fbe3cb761ccee2c571bbaed7183"
    extra: true
  - dest: data/mams/atsa-train.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/train.xml
    checksum: "75ae4828f8826beb099a1fe5fc75fa59"
    extra: true
  - dest: data/mams/atsa-val.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/val.xml
    checksum: "f14f3d11e80c4d139a5e8654812f8836"
    extra: true
  - dest: data/memd/books-dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Dev.json
    checksum: "5981b1e3d6642543b30d3d88fcd8666f"
    extra: true
  - dest: data/memd/books-test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Test.json
    checksum: "9064ce59ba9a9a984f0f4a28a866c855"
    extra: true
  - dest: data/memd/books-train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Train.json
    checksum: "164a03d78ce1700dabeb2df45a2f5a3b"
    extra: true
  - dest: data/memd/clothing-dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Dev.json
    checksum: "8f95f68cdaba954df3e2fe8107feb919"
    extra: true
  - dest: data/memd/clothing-test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Test.json
    checksum: "dbcbe2b368bea71cf29a6b30b63a88e7"
    extra: true
  - dest: data/memd/clothing-train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Train.json
    checksum: "8fac8940f26358b3434f505ce45807cd"
    extra: true
  - dest: data/memd/hotel-dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Dev.json
    checksum: "adbeb7ca23f9cc1a939d88936c594229"
    extra: true
  - dest: data/memd/hotel-test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Test.json
    checksum: "4e7e24db5083b0006ee1dfe1fadb91cb"
    extra: true
  - dest: data/memd/hotel-train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Train.json
    checksum: "0e1699de1d3018386842feac92ed3bb9"
    extra: true
  - dest: data/memd/laptop-dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Dev.json
    checksum: "d998c1d4be0f67301985e47d01aa6119"
    extra: true
  - dest: data/memd/laptop-test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Test.json
    checksum: "f79aa764a5f113aaba28a4986822a85d"
    extra: true
  - dest: data/memd/laptop-train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Train.json
    checksum: "7dec40e06082921b84fa1c8782bd3bbe"
    extra: true
  - dest: data/memd/restaurant-dev.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Dev.json
    checksum: "bd11a88417b1a145045fd5b1a5a0af30"
    extra: true
  - dest: data/memd/restaurant-test.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Test.json
    checksum: "53d9ce13f485eb84f75adcb67e268ae0"
    extra: true
  - dest: data/memd/restaurant-train.json
    url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Train.json
    checksum: "7586569c2c5e780dd59c6f5a2af32757"
    extra: true
  - dest: data/oats/amazon_ff-dev.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/amazon_ff/quads/dev.txt
    checksum: "651f185551643e82289207bf3bacd8f2"
    extra: true
  - dest: data/oats/amazon_ff-test.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/amazon_ff/quads/test.txt
    checksum: "6d0142ddcc8f8384e8c097b684be0462"
    extra: true
  - dest: data/oats/amazon_ff-train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/amazon_ff/quads/train.txt
    checksum: "ebba83164e776439faf6f007254f9858"
    extra: true
  - dest: data/oats/coursera-dev.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/coursera/quads/dev.txt
    checksum: "2e4ab48af30d21ca03b244e63e76715c"
    extra: true
  - dest: data/oats/coursera-test.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/coursera/quads/test.txt
    checksum: "c647d3b777b1d2ebeb797eda3d3552bd"
    extra: true
  - dest: data/oats/coursera-train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/coursera/quads/train.txt
    checksum: "10024ddc877350801f84b761343301d5"
    extra: true
  - dest: data/oats/hotels-dev.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/hotels/quads/dev.txt
    checksum: "0a7c35628c513f2529975c1e994f123f"
    extra: true
  - dest: data/oats/hotels-test.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/hotels/quads/test.txt
    checksum: "e47d70c5d471fdbf350d921e7bbbfe88"
    extra: true
  - dest: data/oats/hotels-train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/hotels/quads/train.txt
    checksum: "50b45363c026b4ab701c4b8d2d4ad030"
    extra: true
  - dest: data/semeval16/laptops-test.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/16/laptop/EN_LAPT_SB1_TEST_.xml.gold
    checksum: "67a7f834a021a1a25f577bb3c4485eff"
    extra: true
  - dest: data/unlabelled/amazon-book.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/book.txt
    checksum: "9c2bf9e3232c811607500838b9f6f0e6"
    extra: true
  - dest: data/unlabelled/amazon-fashion.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/fashion.txt
    checksum: "da833277f8f2ec195b5ec83ad17f70bd"
    extra: true
  - dest: data/unlabelled/amazon-grocery.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/grocery.txt
    checksum: "593e9d3441b5c8b966504ada6f0d870d"
    extra: true
  - dest: data/unlabelled/amazon-home.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/home.txt
    checksum: "7e2a2614d1ebb314ece80e7cb590b625"
    extra: true
  - dest: data/unlabelled/apps-negative.txt
    url: https://raw.githubusercontent.com/amitt001/Android-App-Reviews-Dataset/30461678c9f854685f328c0d6f03c0be6bc1797d/negative10k.txt
    checksum: "c74af77e327f2d3a4626771d8efcf852"
    extra: true
  - dest: data/unlabelled/apps-positive.txt
    url: https://raw.githubusercontent.com/amitt001/Android-App-Reviews-Dataset/30461678c9f854685f328c0d6f03c0be6bc1797d/positive10k.txt
    checksum: "3e32c2a5265204e5c611e668c9d32702"
    extra: true
  - dest: data/unlabelled/hotels-chicago.csv
    url: https://raw.githubusercontent.com/isha-2812/nlp_opinion_spamming/334f3c07aeff8d66b0b73c7d540162a9a3477d98/deceptive-opinion.csv
    checksum: "a722945ad6b7d7f43bfc6595c3ca594a"
    extra: true
  - dest: data/unlabelled/subjqa-electronics-1.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/electronics/splits/train.csv
    checksum: "1615d1608a78f5f9757af006eef0d1bb"
    extra: true
  - dest: data/unlabelled/subjqa-tripadvisor-1.csv
    url: https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/tripadvisor/splits/train.csv
    checksum: "c6ebff530978671cbc81f00f476bc56c"
    extra: true
  - dest: data/unlabelled/yelp-10k.csv.zip
    url: https://raw.githubusercontent.com/RWooters/Textclassifier/5aa7c2f5237f245feaae5f45f70991b3a53e17f8/yelp.csv.zip
    checksum: "a057eef8451b71c2eaddb36b5b12272c"
